import type { CellIndex } from '../../rules/board.js';
import { play, winningMoves, type Position } from '../../rules/position.js';
import { other, type Rules } from '../../rules/rules.js';
import { isSolvedBoard, methodFor, searchMethodFor } from '../methods.js';
import type { Budget } from '../search/budget.js';
import { SeededRandom } from '../seeded-random.js';
import { bestFirst, type Verdict } from '../verdict.js';

/** How many threats other than fours a solution may need. One is enough to find every win in three moves. */
const QUIET_MOVES = 2;

/** Whether the puzzles of these rules are solved exactly: on a solved board, or with gravity. */
export function hasExactPuzzles(rules: Rules): boolean {
  return rules.gravity ?? isSolvedBoard(rules);
}

/** Finds wins of a given length: by an exact solver if one can, else by the forcing search. It is deterministic. */
export class Solver {
  /** Once `budget` is spent, a win that was not found may still exist. */
  constructor(readonly budget: Budget) {}

  /** Up to `most` first moves of a win within `moves` of the side to move. */
  firstMoves(position: Position, moves: number, most = 1): CellIndex[] {
    const plies = 2 * moves - 1;
    const atOnce = moves > 0 ? winningMoves(position) : [];
    if (moves <= 1 || atOnce.length > 0) return atOnce.slice(0, most);
    const columns = methodFor('columns', position.rules);
    if (columns) return columns.start(position, this.budget).winsWithin(plies, most);
    const forcing = () => methodFor('forcing', position.rules)?.start(position, this.budget, new SeededRandom(0, 0));
    const verdicts = this.solve(position) ?? forcing()?.forcedWins(plies, QUIET_MOVES, most) ?? [];
    const wins = verdicts.filter((verdict) => verdict.value === 'win' && (verdict.plies ?? Infinity) <= plies);
    return wins.slice(0, most).map(({ cell }) => cell);
  }

  /** The moves of both sides in a win of exactly `moves`, against the longest defence. Null if none is that long. */
  solution(position: Position, moves: number): CellIndex[] | null {
    const attack = this.firstMoves(position, moves).at(0);
    if (attack === undefined) return null;
    if (moves === 1) return [attack];
    const after = play(position, attack);
    const defence = this.replies(after).find((cell) => this.firstMoves(play(after, cell), moves - 2).length === 0);
    if (defence === undefined) return null;
    const rest = this.solution(play(after, defence), moves - 1);
    return rest && [attack, defence, ...rest];
  }

  /**
   * If every reply in `position` loses within `moves` of the attacker: the reply that lasts longest, and the attacker's
   * next move.
   */
  longestDefence(position: Position, moves: number): [defence: CellIndex, attack: CellIndex] | null {
    let longest: [CellIndex, CellIndex] | null = null;
    let needed = 0;
    for (const reply of this.replies(position)) {
      const after = play(position, reply);
      if (after.result) return null;
      for (let attack = this.firstMoves(after, needed).at(0); attack === undefined;) {
        if (++needed > moves || this.budget.isSpent) return null;
        attack = this.firstMoves(after, needed).at(0);
        if (attack !== undefined) longest = [reply, attack];
      }
    }
    return longest;
  }

  /** The replies worth trying, the most natural first. */
  private replies(position: Position): CellIndex[] {
    const verdicts = this.solve(position);
    if (!verdicts)
      return searchMethodFor(position.rules).start(position, this.budget, new SeededRandom(0, 0)).rootMoves();
    const blocks = winningMoves(position, other(position.next));
    const cells = bestFirst(verdicts).map(({ cell }) => cell);
    return cells.sort((a, b) => Number(blocks.includes(b)) - Number(blocks.includes(a)));
  }

  private solve(position: Position): Verdict[] | undefined {
    return methodFor('solver', position.rules)?.solve(position, this.budget)?.verdicts;
  }
}
