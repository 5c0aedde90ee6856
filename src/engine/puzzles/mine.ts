import { cellAt, type CellIndex } from '../../rules/board.js';
import { legalMoves, play, replay, startPosition, winningMoves, type Position } from '../../rules/position.js';
import type { Rules } from '../../rules/rules.js';
import type { VariantName } from '../../rules/variants.js';
import { chooseMove } from '../choose.js';
import { search } from '../methods.js';
import { scatter } from '../scatter.js';
import { Budget } from '../search/budget.js';
import { scramble, SeededRandom } from '../seeded-random.js';
import { hasExactPuzzles, Solver } from './solver.js';

export interface MinedPuzzle {
  /** `*` is to move. */
  position: Position;
  /** The moves of both sides, to the end of the game. */
  solution: CellIndex[];
}

/** The players' strength, by the kind of board. Each move of `winIn` adds 1, since better games end in longer wins. */
const BASE_STRENGTH = { large: 4, small: 1, gravity: 5 };
/** A game that lasts longer is given up, since a crowded board makes a poor puzzle. */
const MOST_MOVES = 40;
/** With gravity, an earlier position costs too much to solve. */
const FEWEST_MOVES = { usual: 2, gravity: 12 };
/** With fewer to choose from, a guess is too often right. */
const FEWEST_OPEN_COLUMNS = 5;
/** The budget for judging the positions of one game. */
const NODES_FOR_GAME = 200_000;
/** The defender's search must prove the loss in this many nodes, a small part of what an analysis of 1 s has. */
const NODES_FOR_LOSS = 20_000;
/** More than an attempt is judged with, so that a move that is as good as a pass is called wrong. */
const NODES_FOR_PASS = 80_000;
/** After this many games, a puzzle may have a second winning first move. Games with gravity cost less. */
const GAMES_FOR_ONE_ANSWER = { usual: 15, gravity: 150 };
const TOO_MANY_ANSWERS = 3;
/** With gravity, first moves that win more slowly are found too. Together they count as this much of an answer. */
const SLOWER_WINS = 0.5;
/** Bounds the cost. Even the rarest kind of puzzle is nearly always found long before. */
const MOST_GAMES = 300;

/** The longest win that games of each preset hold often enough: see `npm run bench:engine -- --part puzzles`. */
export const MOST_WIN_IN: Record<VariantName, number> = {
  classic: 3,
  vanishing: 3,
  infinite: 3,
  gomoku8: 5,
  gomoku: 7,
  standard: 7,
  renju: 7,
  caro: 7,
  connect4: 7,
};

/**
 * Plays seeded games until one holds a win in exactly `winIn` moves. Only nodes limit its searches, so the result
 * depends on nothing but the arguments. Null if it was stopped, or ran out of games.
 */
export function minePuzzle(rules: Rules, winIn: number, seed: string, stop?: Int32Array): MinedPuzzle | null {
  const hash = Array.from(seed).reduce((sum, char) => scramble(sum + (char.codePointAt(0) ?? 0) + 1), 0);
  const random = new SeededRandom(hash, winIn);
  const strength = winIn + BASE_STRENGTH[rules.gravity ? 'gravity' : rules.rows >= 15 ? 'large' : 'small'];
  const gamesForOneAnswer = GAMES_FOR_ONE_ANSWER[rules.gravity ? 'gravity' : 'usual'];
  let best: MinedPuzzle | null = null;
  let fewestAnswers = TOO_MANY_ANSWERS;
  for (let game = 0; game < (best ? gamesForOneAnswer : MOST_GAMES); game++) {
    const solver = new Solver(new Budget({ nodes: NODES_FOR_GAME, stop }));
    if (solver.budget.spend(0)) break;
    for (const { position, answers } of candidates(selfPlay(rules, strength, random), winIn, solver)) {
      if (answers >= fewestAnswers) continue;
      if (isWonAnyway(position, stop)) continue;
      const solution = solver.solution(position, winIn);
      if (solver.budget.spend(0)) break;
      if (!solution || !isLossProven(play(position, solution[0]), solution.length - 1)) continue;
      if (answers === 1) return { position, solution };
      best = { position, solution };
      fewestAnswers = answers;
    }
  }
  return best;
}

/** A game from two random marks near the centre. */
function selfPlay(rules: Rules, strength: number, random: SeededRandom): Position {
  const nearCentre = (size: number) => (size <= 5 ? random.below(size) : Math.floor(size / 2) - 2 + random.below(5));
  const computer = { level: 'medium', strength, seed: random.next(), thinkMs: null } as const;
  const drawCell = () => cellAt(rules, nearCentre(rules.rows), nearCentre(rules.cols));
  let position = scatter(startPosition(rules, '*'), 2, random, drawCell);
  while (!position.result && position.moves.length < MOST_MOVES) {
    position = play(position, chooseMove(position, computer));
  }
  return position;
}

/**
 * Goes back through the winner's turns, and yields those from which the quickest win takes exactly `winIn` moves.
 * `answers` is how many first moves win so quickly, counted up to 3.
 */
function* candidates(game: Position, winIn: number, solver: Solver) {
  const winner = game.result?.winner;
  if (!winner) return;
  const cells = game.moves.map(({ cell }) => cell);
  for (let count = cells.length - 1; count >= FEWEST_MOVES[game.rules.gravity ? 'gravity' : 'usual']; count -= 2) {
    // If `#` won, the sides swap names, so that the winner is `*`.
    const position = replay(game.rules, winner, cells.slice(0, count));
    if (solver.firstMoves(position, winIn - 1).length > 0) continue;
    const answers = solver.firstMoves(position, winIn, TOO_MANY_ANSWERS).length;
    if (answers === 0) return;
    const mustBlock = winIn > 1 && winningMoves(position, '#').length > 0;
    if (mustBlock || (game.rules.gravity && legalMoves(position).length < FEWEST_OPEN_COLUMNS)) continue;
    const hasSlowerWin = game.rules.gravity && answers === 1 && solver.firstMoves(position, Infinity, 2).length > 1;
    yield { position, answers: hasSlowerWin ? answers + SLOWER_WINS : answers };
  }
}

/**
 * Whether the win survives a pass, so that the move hardly matters. Solved boards have too few puzzles to be choosy, and
 * with gravity no move is like a pass.
 */
function isWonAnyway(position: Position, stop?: Int32Array): boolean {
  if (hasExactPuzzles(position.rules)) return false;
  return (
    search({ ...position, next: '#' }, { nodes: NODES_FOR_PASS, stop }, new SeededRandom(0, 0)).moves[0].value ===
    'loss'
  );
}

/** Whether the ordinary search proves the loss too, and no quicker than in `plies`. An exact solver needs no check. */
function isLossProven(position: Position, plies: number): boolean {
  if (position.result || hasExactPuzzles(position.rules)) return true;
  const [best] = search(position, { nodes: NODES_FOR_LOSS }, new SeededRandom(0, 0)).moves;
  return best.value === 'loss' && (best.plies ?? 0) >= plies;
}
