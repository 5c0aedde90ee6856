import type { Cell } from '../../client/index.js';
import type { PuzzleState } from '../../client/puzzle-state.js';
import { isLegal, markAt, type Scene } from '../model/scene.js';

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

/** What the board draws of a puzzle. An attempt has no `forbidden` or `outcome`, so both are read off its board. */
export function puzzleScene(state: PuzzleState, pending: Cell | null, best: Cell | null): Scene {
  const shown = { ...state, origin: 1, openingRule: null } as const;
  const cells = state.board.flatMap((text, row) => Array.from(text, (_, col) => ({ row: row + 1, col: col + 1 })));
  const mayFoul = state.rules.fouls !== null && state.hint !== null;
  return {
    ...shown,
    forbidden: mayFoul ? cells.filter((cell) => !markAt(shown, cell) && !isLegal(shown, cell)) : [],
    winningLine: state.verdict === 'solved' ? runThroughLastMove(state) : [],
    pending: pending && { ...pending, mark: '*' },
    best,
    verdicts: [],
  };
}

function runThroughLastMove({ board, moves, rules }: PuzzleState): Cell[] {
  const last = moves[moves.length - 1];
  const runFrom = ({ row, col }: Cell, down: number, right: number): Cell[] =>
    row - 1 in board && board[row - 1][col - 1] === '*'
      ? [{ row, col }, ...runFrom({ row: row + down, col: col + right }, down, right)]
      : [];
  const runs = DIRECTIONS.map(([down, right]) => [
    ...runFrom(last, -down, -right).reverse(),
    ...runFrom(last, down, right).slice(1),
  ]);
  return (
    runs.find(({ length }) => length === rules.winLength) ?? runs.find(({ length }) => length > rules.winLength) ?? []
  );
}
