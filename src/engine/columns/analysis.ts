import type { CellIndex } from '../../rules/board.js';
import { legalMoves, type Position } from '../../rules/position.js';
import { DropSearch } from '../drops/search.js';
import { opposite, outcomeOf, scoreOfEnd } from '../gravity/scores.js';
import { isQuickEnd } from '../gravity/stages.js';
import { Budget } from '../search/budget.js';
import { isLoss, isWin, PROVEN, WIN } from '../search/scores.js';
import { SeededRandom } from '../seeded-random.js';
import type { Analysis, VerdictWithLine } from '../verdict.js';
import { isSymmetric, mirrorOf } from './mirror.js';
import type { Proof } from './proof.js';

/** After the values, each step stops at this share of the budget. Lines get the rest. */
const SHARES = { estimates: 0.93, plies: 0.98 };
const MAX_DEPTH = 60;
/** A line may cost this many nodes, or as many as the proofs took, so that it never holds an answer up for long. */
const NODES_FOR_LINE = 50_000;

interface Column {
  cell: CellIndex;
  /** The position after the move, from the opponent's side. */
  after: Proof;
  /** The heuristic search's score and line, if it was needed. */
  estimate: number;
  line: CellIndex[];
}

/** Lists every legal column. Its `plies` are exact, or else null. */
export function analyseColumns(root: Proof, budget: Budget): Analysis {
  const { position } = root;
  const columns = centreFirst(position).map((cell) => ({ cell, after: root.after(cell), estimate: 0, line: [cell] }));
  const proofs = [root, ...columns.map(({ after }) => after)];
  const isMirrored = isSymmetric(position);
  const inTurn = (each: Proof[], step: (proof: Proof) => void) => {
    for (const proof of each) {
      step(proof);
      shareBounds(root, columns, isMirrored);
    }
  };

  budget.allow(root.tester.shareFor(root.empties));
  inTurn(proofs, (proof) => proof.prove(budget, 'quickEnds'));
  inTurn(proofs, (proof) => proof.prove(budget, 'value'));

  budget.allow(SHARES.estimates);
  const depth = estimate(root, columns, budget);
  shareBounds(root, columns, isMirrored);

  budget.allow(SHARES.plies);
  const proven = proofs.filter(({ value }) => value !== 'unknown');
  const quick = proven.filter((proof) => isQuickEnd(proof, proof.empties));
  inTurn([...quick, ...proven], (proof) => proof.prove(budget, 'plies'));

  const moves = verdictsOn(root, columns, budget);
  return { moves, depth: depth || moves[0].line.length, nodes: budget.nodes };
}

function centreFirst(position: Position): CellIndex[] {
  const { cols } = position.rules;
  const offCentre = (cell: CellIndex) => Math.abs((cell % cols) - (cols - 1) / 2);
  return legalMoves(position).sort((a, b) => offCentre(a) - offCentre(b));
}

/** Passes what is proven between a position and its moves, and between moves that mirror each other. */
function shareBounds(root: Proof, columns: Column[], isMirrored: boolean): void {
  const { position } = root;
  for (const { cell, after } of columns) root.raise(opposite(after.most), cell % position.rules.cols);
  root.lower(Math.max(...columns.map(({ after }) => opposite(after.least))));
  for (const { cell, after } of columns) {
    after.raise(opposite(root.most));
    if (cell % position.rules.cols === root.col) after.lower(opposite(root.least));
    const twin = isMirrored ? columns.find((other) => other.cell === mirrorOf(position, cell)) : undefined;
    twin?.after.raise(after.least);
    twin?.after.lower(after.most);
  }
}

/** Scores the columns whose value is not proven, by iterative deepening with a full window. Returns the depth. */
function estimate(root: Proof, columns: Column[], budget: Budget): number {
  const unknown = () => columns.filter(({ after }) => after.value === 'unknown');
  if (unknown().length === 0) return 0;
  const search = new DropSearch(root.position, budget, new SeededRandom(0, 0));
  let depth = 0;
  while (depth < Math.min(MAX_DEPTH, root.empties) && unknown().length > 0) {
    // Scores of different depths do not compare, so an unfinished round gives only its proofs.
    const round: [Column, number][] = [];
    for (const column of unknown()) {
      const score = search.scoreMove(column.cell, depth + 1, -PROVEN, PROVEN);
      if (budget.isSpent && depth > 0) return depth;
      column.line = search.lineFrom(column.cell);
      if (isWin(score)) column.after.lower(opposite(scoreOfEnd(WIN - score, root.empties)));
      else if (isLoss(score)) column.after.raise(opposite(scoreOfEnd(WIN + score, root.empties)));
      else round.push([column, score]);
    }
    for (const [column, score] of round) column.estimate = score;
    depth++;
  }
  return depth;
}

/** The first verdict is read as the position's, so it claims no more than is proven of that. */
function verdictsOn(root: Proof, columns: Column[], budget: Budget): VerdictWithLine[] {
  const nodesForLine = Math.max(NODES_FOR_LINE, budget.nodes);
  const verdicts = columns.toSorted(byRank).map((column): VerdictWithLine => {
    const { cell, after } = column;
    const { value, plies } = outcomeOf(opposite(after.most), opposite(after.least), root.empties);
    if (value === 'unknown') return { cell, value, plies, score: scoreOf(column), line: column.line };
    if (!after.isExact && column.line.length > 1) return { cell, value, plies, score: null, line: column.line };
    const forLine = new Budget({ ...budget.rest(), nodes: nodesForLine });
    const line = [cell, ...after.line(forLine)];
    budget.spend(forLine.nodes);
    return { cell, value, plies, score: null, line };
  });
  const [best] = verdicts;
  if (root.value === 'unknown' && best.value === 'draw')
    return verdicts.with(0, { ...best, value: 'unknown', score: 0 });
  return root.isExact ? verdicts : verdicts.with(0, { ...best, plies: null });
}

/** A column's estimate, kept to the side of a draw on which its score is proven to lie. */
function scoreOf({ after, estimate }: Column): number {
  return Math.min(after.least >= 0 ? 0 : PROVEN, Math.max(after.most <= 0 ? 0 : -PROVEN, estimate));
}

/** Wins by how quick they are proven to be, then the rest by their scores, then losses by how slow they may be. */
function byRank(a: Column, b: Column): number {
  const [first, second] = [a, b].map((column) => {
    const { value, least, most } = column.after;
    if (value === 'loss') return [PROVEN - most, -least];
    if (value === 'win') return [-PROVEN - least, -most];
    return [scoreOf(column), value === 'draw' ? 1 : 0];
  });
  return second[0] - first[0] || second[1] - first[1];
}
