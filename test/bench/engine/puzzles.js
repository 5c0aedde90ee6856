import { analysis } from '../../../dist/engine/worker.js';
import { play } from '../../../dist/rules/position.js';
import { playOut } from './match.js';
import { levelPlayer } from './players.js';

const THINK_MS = 1000;

/** Counts the positions called `win`, and plays each of those out against `defender`. */
export async function solvePuzzles(positions, defender) {
  const tally = { puzzles: positions.length, calledWin: 0, wonWhenPlayed: 0, slowestMs: 0 };
  for (const position of positions) {
    const startedAt = performance.now();
    const [best] = analysis({ position, thinkMs: THINK_MS }).moves;
    if (best.value !== 'win') continue;
    tally.slowestMs = Math.max(tally.slowestMs, Math.round(performance.now() - startedAt));
    tally.calledWin++;
    const after = play(position, best.cell);
    if (after.result || (await playOut(after, defender, levelPlayer('expert', THINK_MS))) === 0) tally.wonWhenPlayed++;
  }
  return tally;
}
