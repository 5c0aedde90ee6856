import { advanceReview } from '../../../dist/engine/review/advance.js';
import { judgeMoves } from '../../../dist/engine/review/judge.js';
import { startReview } from '../../../dist/engine/review/progress.js';
import { play } from '../../../dist/rules/position.js';
import { strengthPlayer } from '../engine/players.js';
import { median, percentile, rounded } from '../figures.js';
import { carefulPosition, emptyBoard } from './positions.js';

/** Reviews games of strength 12 against itself, from two random plies. */
export function reviewGames(count, seed) {
  const table = {};
  for (const thinkMs of [200, 2000]) {
    const player = strengthPlayer(12);
    const reviews = Array.from({ length: count }, (_, index) => {
      let game = carefulPosition(emptyBoard(6, 7), 2, seed + index);
      player.newGame();
      while (!game.result) game = play(game, player.move(game));
      const startedAt = performance.now();
      let progress = startReview(game, thinkMs);
      while (!progress.isDone) progress = advanceReview(progress);
      return { moves: judgeMoves(progress), ms: performance.now() - startedAt };
    });
    const isProven = ({ before, after }) => before !== 'unknown' && after !== 'unknown';
    const moves = reviews.flatMap((review) => review.moves);
    const times = reviews.map(({ ms }) => ms);
    table[`thinkMs ${thinkMs}`] = {
      '% of moves proven': rounded((100 * moves.filter(isProven).length) / moves.length, 1),
      'games wholly proven': reviews.filter((review) => review.moves.every(isProven)).length,
      'median ms': rounded(median(times)),
      'most ms': rounded(percentile(times, 1)),
    };
  }
  return table;
}
