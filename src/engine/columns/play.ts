import type { CellIndex } from '../../rules/board.js';
import { legalMoves, winningMoves } from '../../rules/position.js';
import { DropSearch } from '../drops/search.js';
import { opposite, outcomeOf, scoreOfEnd } from '../gravity/scores.js';
import { Budget } from '../search/budget.js';
import { deepen } from '../search/deepening.js';
import { SeededRandom } from '../seeded-random.js';
import type { VerdictWithLine } from '../verdict.js';
import { isSymmetric, mirrorOf } from './mirror.js';
import type { Proof } from './proof.js';

/** Once a move is secured, looking for a better one stops at this share of the budget. */
const SHARE_FOR_BETTER_MOVE = 0.9;
/** A review needs values far more than plies and lines, so it spends little on those. */
const SHARES_IN_REVIEW = { plies: 0.2, line: 0.3 };

/** The move at full strength. It secures one that keeps the value, and only then looks for the best of those. */
export function chooseColumn(root: Proof, budget: Budget, random: SeededRandom): CellIndex {
  const { position } = root;
  const sensible = new DropSearch(position, new Budget({ nodes: 1 }), random).rootMoves();
  if (sensible.length === 1) return sensible[0];

  budget.allow(root.tester.shareFor(root.empties));
  if (!root.isInBook) root.prove(budget, 'quickEnds', 'value');
  const secured = root.value !== 'unknown' || root.least >= 0 ? root.cell : undefined;
  if (secured === undefined) return searchOn(root, budget, random).moves[0].cell;
  // The book covers what follows its own moves, so only their mirror images are as safe.
  if (root.isInBook) return isSymmetric(position) ? random.pick([secured, mirrorOf(position, secured)]) : secured;

  budget.allow(SHARE_FOR_BETTER_MOVE);
  root.prove(budget, 'plies');
  const shuffled = sensible.map((cell) => ({ cell, lot: random.next() })).sort((a, b) => a.lot - b.lot);
  const keepsScore = (cell: CellIndex) => root.after(cell).reaches(opposite(root.least) + 1, budget) === false;
  const equals = shuffled.map(({ cell }) => cell).filter((cell) => cell === root.cell || keepsScore(cell));
  if (root.value !== 'draw' || equals.length < 2) return equals.at(0) ?? secured;
  const chances = equals.map((cell) => shareOfLosingReplies(root.after(cell), budget));
  return equals[chances.indexOf(Math.max(...chances))];
}

/** How likely a fallible opponent is to lose a drawn position. Anyone sees a loss at once, so those do not count. */
function shareOfLosingReplies(drawn: Proof, budget: Budget): number {
  const replies = legalMoves(drawn.position)
    .map((cell) => drawn.after(cell))
    .filter(({ position }) => winningMoves(position, position.next, legalMoves(position)).length === 0);
  return replies.filter((reply) => reply.reaches(1, budget)).length / Math.max(1, replies.length);
}

/** The position's value and a move that keeps it, or else the search's best move. `lost` are known to lose. */
export function bestColumn(
  root: Proof,
  budget: Budget,
  lost: readonly VerdictWithLine[],
): VerdictWithLine & { depth: number } {
  budget.allow(root.tester.shareFor(root.empties));
  if (!root.isInBook) root.prove(budget, 'quickEnds', 'value');
  if (root.value === 'unknown' || root.col === null) {
    const { moves, depth } = searchOn(root, budget, new SeededRandom(0, root.position.moves.length), lost);
    return { ...moves[0], depth };
  }
  budget.allow(SHARES_IN_REVIEW.plies);
  if (!root.isInBook) root.prove(budget, 'plies');
  budget.allow(root.isInBook ? 0 : SHARES_IN_REVIEW.line);
  const { value, plies } = outcomeOf(root.least, root.most, root.empties);
  const line = root.line(budget);
  return { cell: line[0], value, plies, score: null, line, depth: line.length };
}

/** Up to `most` moves that win within `plies`. None is missed unless the budget is spent. */
export function winningColumns(root: Proof, budget: Budget, plies: number, most: number): CellIndex[] {
  const goal = Math.max(1, scoreOfEnd(Math.min(plies, 2 * root.empties + 1), root.empties));
  const wins: CellIndex[] = [];
  for (const cell of legalMoves(root.position)) {
    if (wins.length < most && root.after(cell).reaches(1 - goal, budget) === false) wins.push(cell);
  }
  return wins;
}

function searchOn({ position }: Proof, budget: Budget, random: SeededRandom, known: readonly VerdictWithLine[] = []) {
  const rest = new Budget(budget.rest());
  return deepen(new DropSearch(position, rest, random), rest, random, { known });
}
