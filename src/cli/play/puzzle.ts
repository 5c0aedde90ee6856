import type { Cell, Game, NewGameRequest, Puzzle } from '../../client/index.js';
import { listOf, place } from './words.js';

/** Today's date in the local time zone, such as `2027-01-01`: the seed of the daily puzzle. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The game that plays a puzzle out. */
export function gameOf({ variant, first, moves }: Puzzle, origin: 0 | 1): NewGameRequest {
  return { variant, first, origin, level: 'expert', moves: moves.map((cell) => countedFrom(origin, cell)) };
}

export function challengeOf({ seed, winIn }: Puzzle): string {
  return `The puzzle of ${seed}: win in ${winIn} moves. Type undo to try again, or resign to see the solution.`;
}

export function verdictOn({ winIn, moves, solution }: Puzzle, game: Game): string {
  const taken = Math.ceil((game.moves.length - moves.length) / 2);
  if (game.status === '*' && taken <= winIn) return 'You solved the puzzle.';
  const line = listOf(solution.map((cell) => place(game, countedFrom(game.origin, cell))));
  return `${game.status === '*' ? `That took ${taken} moves. ` : ''}The solution, with the replies, is ${line}.`;
}

function countedFrom(origin: number, { row, col }: Cell): Cell {
  return { row: row - 1 + origin, col: col - 1 + origin };
}
