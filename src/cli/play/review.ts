import type { Game, Review, ReviewedMove } from '../../client/index.js';
import { openingStones } from './swap2.js';
import { listOf, place, type Sides } from './words.js';

/** How many bad moves are described in full. The rest are only listed or counted. */
const MOST_DESCRIBED = 3;

/** A review in a few plain sentences: where the game turned, and the player's other faults. */
export function reviewInWords({ moves, turningPoint }: Review, game: Game, sides: Sides): string[] {
  // Whoever placed a stone of swap2's opening need not have played its colour.
  const isOpening = ({ ply }: ReviewedMove) => ply <= openingStones(game);
  const moverOf = (move: ReviewedMove) => (isOpening(move) ? 'the opening' : sides.who(move.mark));
  const isOwn = (move: ReviewedMove) => !isOpening(move) && move.mark === (sides.seat ?? move.mark);

  const turn = moves.find(({ ply }) => ply === turningPoint);
  const faults = moves.filter((move) => move !== turn && move.verdict !== 'good' && isOwn(move));
  const told = faults.toSorted((a, b) => severityOf(b) - severityOf(a)).slice(0, MOST_DESCRIBED);
  const untold = faults.filter((move) => !told.includes(move));

  const sentences = faults
    .filter((move) => told.includes(move))
    .map((move) => `On move ${move.ply}, ${faultOf(game, move, moverOf(move))}`);
  if (turn) sentences.unshift(`The game turned on move ${turn.ply}: ${faultOf(game, turn, moverOf(turn))}`);
  if (untold.length > 0) sentences.push(`There was also better on ${pliesOf(untold)}.`);
  if (faults.length === 0) {
    const whose = sides.seat === null ? 'the' : 'your';
    sentences.push(`The review found no ${turn && isOwn(turn) ? 'other ' : ''}fault in ${whose} moves.`);
  }
  return sentences;
}

function severityOf({ verdict }: ReviewedMove): number {
  return ['mistake', 'missedWin', 'blunder'].indexOf(verdict);
}

function faultOf(game: Game, move: ReviewedMove, mover: string): string {
  const { verdict, before, best } = move;
  const played = `${mover} played ${place(game, move)}`;
  const instead = { win: 'would have won', draw: 'would have held the draw', loss: '', unknown: 'was better' }[before];
  // The review may have proven a loss without finding a way out.
  const advice = place(game, best) === place(game, move) ? '' : ` Instead, ${place(game, best)} ${instead}.`;
  if (verdict === 'blunder') return `${played}, which loses against the best play.${advice}`;
  return `${played}, ${verdict === 'missedWin' ? 'and missed a win' : 'which looks weak'}.${advice}`;
}

function pliesOf(moves: ReviewedMove[]): string {
  if (moves.length > MOST_DESCRIBED) return `${moves.length} other moves`;
  return `${moves.length === 1 ? 'move' : 'moves'} ${listOf(moves.map(({ ply }) => String(ply)))}`;
}
