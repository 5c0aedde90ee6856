import { chooseMove } from '../../../dist/engine/choose.js';
import { play, startPosition } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';

const LINES = 30;
const REPLAYS = 10;
const THINK_MS = 20;

/** Plays `*` by `choose` against the level. The game is given up where `choose` has no free cell to offer. */
function playAgainst(level, seed, position, choose) {
  while (!position.result) {
    const cell = position.next === '#' ? chooseMove(position, { level, seed, thinkMs: null }) : choose(position);
    if (position.board[cell] !== null) break;
    position = play(position, cell);
  }
  return position;
}

/** Finds lines that beat a level on 15 x 15, and plays each again blindly against other seeds, as a person might. */
export function replayWins(level) {
  const tally = { lines: 0, replays: 0, wonAgain: 0, mostByOneLine: 0 };
  for (let seed = 0; tally.lines < LINES; seed += REPLAYS + 1) {
    const start = startPosition(rulesOf('gomoku'), tally.lines % 2 === 0 ? '*' : '#');
    const expert = (position) => chooseMove(position, { level: 'expert', seed, thinkMs: THINK_MS });
    const { result, moves } = playAgainst(level, seed, start, expert);
    if (result.winner !== '*') continue;

    const repeat = (position) => moves[position.moves.length]?.cell;
    const replays = Array.from({ length: REPLAYS }, (_, index) => playAgainst(level, seed + index + 1, start, repeat));
    const wins = replays.filter((game) => game.result?.winner === '*').length;
    tally.lines++;
    tally.replays += REPLAYS;
    tally.wonAgain += wins;
    tally.mostByOneLine = Math.max(tally.mostByOneLine, wins);
  }
  return tally;
}
