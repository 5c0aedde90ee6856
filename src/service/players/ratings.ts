import { capped, rateGame, UNRATED, type Rating, type Score } from '../../competition/ratings.js';
import type { VariantName } from '../../rules/variants.js';
import type { Commit } from '../ledger/store.js';
import type { Store } from '../store.js';
import type { PlayerRating } from './store.js';

/* In these functions, `players` are a game's host and guest, and `score` is the host's. */

export function resultsOf([host, guest]: [string, string], score: Score): Commit['results'] {
  const resultOf = (own: number) => (own === 0.5 ? 'draws' : own === 1 ? 'wins' : 'losses');
  return [
    { playerId: host, result: resultOf(score) },
    { playerId: guest, result: resultOf(1 - score) },
  ];
}

export async function planRatings(store: Store, players: [string, string], variant: VariantName, score: Score) {
  const before = await Promise.all(
    players.map(async (id) => (await store.players.ratingsOf(id)).find((each) => each.variant === variant) ?? UNRATED),
  );
  const after = rateGame(before[0], before[1], score);
  // Clients see rounded ratings, so a change is the difference between rounded ones.
  const [host, guest] = after.map(({ rating }, seat) => Math.round(rating) - Math.round(before[seat].rating));
  const ratings = after.map((rating, seat): PlayerRating => ({ ...rating, playerId: players[seat], variant }));
  return { ratings, change: { host, guest } };
}

export function viewOfRating(stored: Rating) {
  const { rating, deviation, games } = capped(stored);
  return { rating: Math.round(rating), deviation: Math.round(deviation), games };
}
