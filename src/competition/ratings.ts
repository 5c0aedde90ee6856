import glicko2 from 'glicko2-lite';

/** A player's strength in one variant, as Glicko-2 has it. */
export interface Rating {
  rating: number;
  /** How uncertain the rating is. */
  deviation: number;
  /** How erratic the player's results are. */
  volatility: number;
  games: number;
}

/** 1 for a win, 0.5 for a draw and 0 for a loss. */
export type Score = 0 | 0.5 | 1;

export const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06, games: 0 };

/** Glicko-2's system constant, which limits how fast volatility changes. */
const TAU = 0.5;

/** Ceilings, without which a long run of lopsided results makes both grow until one game moves a rating by a thousand. */
const MAX_DEVIATION = 350;
const MAX_VOLATILITY = 0.1;

/** Applies the ceilings. Stored ratings need this too, since a database may hold larger values. */
export function capped(rating: Rating): Rating {
  const { deviation, volatility } = rating;
  return { ...rating, deviation: Math.min(deviation, MAX_DEVIATION), volatility: Math.min(volatility, MAX_VOLATILITY) };
}

/** The rating after one Glicko-2 rating period with these results. */
export function rate(before: Rating, results: { opponent: Rating; score: Score }[]): Rating {
  const player = capped(before);
  const outcomes = results.map(({ opponent, score }): [number, number, number] => [
    opponent.rating,
    capped(opponent).deviation,
    score,
  ]);
  const { rating, rd, vol } = glicko2(player.rating, player.deviation, player.volatility, outcomes, { tau: TAU });
  return capped({ rating, deviation: rd, volatility: vol, games: player.games + results.length });
}

/** Both ratings after a game, which is its own rating period. `score` is that of `one`. */
export function rateGame(one: Rating, other: Rating, score: Score): [Rating, Rating] {
  return [rate(one, [{ opponent: other, score }]), rate(other, [{ opponent: one, score: (1 - score) as Score }])];
}
