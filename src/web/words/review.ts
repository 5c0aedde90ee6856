import type { Game, Review, ReviewedMove } from '../../client/index.js';
import { isSameCell } from '../model/scene.js';
import { placeOf } from './board.js';
import { describePlay } from './game.js';

/* The review's sentences. "Loses" is said only of a proven result, and "looks" of an estimate. */

export const VERDICTS: Record<ReviewedMove['verdict'], { name: string; sign: string }> = {
  blunder: { name: 'blunder', sign: '??' },
  missedWin: { name: 'missed win', sign: '?!' },
  mistake: { name: 'mistake', sign: '?' },
  good: { name: 'good', sign: '' },
};

export function isMarked({ verdict }: ReviewedMove): boolean {
  return verdict !== 'good';
}

export function describeJudged(game: Game, move: ReviewedMove): string {
  const { ply, verdict, before, after, best } = move;
  const play = describePlay(game, ply);
  const better = placeOf(game, best);
  switch (verdict) {
    case 'blunder':
      if (isSameCell(move, best)) return `${play}, which loses. No defence was found.`;
      if (before === 'win') return `${play}, which turns a win into a loss. The win was at ${better}.`;
      if (before === 'draw') return `${play}, which loses. The draw was at ${better}.`;
      return `${play}, which loses. Better was ${better}.`;
    case 'missedWin':
      return `${play}, and missed a win at ${better}.`;
    case 'mistake':
      return `${play}, which looks weaker than ${better}.`;
    case 'good':
      if (after === 'win') return `${play}, which wins.`;
      if (after === 'loss') return `${play}. The game was lost already.`;
      return after === 'draw' ? `${play}, which holds the draw.` : `${play}, which looks sound.`;
  }
}

export function summariseReview({ turningPoint, moves }: Review): string {
  if (turningPoint !== null) return `The game turned at move ${turningPoint}.`;
  return moves.some(isMarked) ? 'No single move decided the game.' : 'No mistake was found.';
}
