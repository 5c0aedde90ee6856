import { readFileSync } from 'node:fs';
import { isSolvedBoard } from '../../../dist/engine/methods.js';
import { MOST_WIN_IN } from '../../../dist/engine/puzzles/mine.js';
import { analysis, move, puzzle } from '../../../dist/engine/worker.js';
import { play } from '../../../dist/rules/position.js';
import { readBoard } from '../../../dist/rules/read-board.js';
import { VARIANTS } from '../../../dist/rules/variants.js';

const THINK_MS = 1000;
const EXPERT = { level: 'expert', seed: 0, thinkMs: null };

/** The problems of a file, in each of which black wins in `winIn` moves. */
export function problemsIn(file, rules, winIn) {
  return JSON.parse(readFileSync(file, 'utf8')).map(({ board }) => {
    const { position, detail = 'is finished' } = readBoard(rules, board, '*', '*');
    if (!position) throw new Error(`a board in ${file} ${detail}`);
    return { position, winIn };
  });
}

/** Our own puzzles of `winIn` 4 to 6, for so many `seeds` of each preset without an exact solver. */
export function longPuzzles(presets, seeds) {
  return presets
    .map((preset) => VARIANTS[preset])
    .filter(({ rules }) => !isSolvedBoard(rules) && !rules.gravity)
    .flatMap(({ name, rules }) =>
      [4, 5, 6].filter((winIn) => winIn <= MOST_WIN_IN[name]).map((winIn) => ({ rules, winIn })),
    )
    .flatMap((kind) =>
      Array.from({ length: seeds }, (_, seed) => ({ ...kind, ...puzzle({ ...kind, seed: `quickest ${seed}` }) })),
    );
}

/** Analyses each problem, and lets `expert` play both sides from there. */
export function measureQuickest(problems) {
  const tally = { problems: problems.length, 'at their length or less': 0, 'won as announced': 0 };
  for (const { position, winIn } of problems) {
    const [best] = analysis({ position, thinkMs: THINK_MS }).moves;
    if (best.value !== 'win') continue;
    if (best.plies <= 2 * winIn - 1) tally['at their length or less']++;
    let game = play(position, best.cell);
    for (let plies = 1; plies < best.plies && !game.result; plies++) {
      game = play(game, move({ position: game, opponent: EXPERT }));
    }
    if (game.result?.winner === position.next) tally['won as announced']++;
  }
  return tally;
}
