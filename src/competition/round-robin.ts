import type { Score } from './ratings.js';

/* A round robin as a value, and its crosstable. `tournament.ts` has what changes it. */

/**
 * - `open`: players may join and leave.
 * - `running`: the server makes each game as soon as both of its players are free.
 * - `finished`: no more games are played.
 */
export type TournamentState = 'open' | 'running' | 'finished';

export const MOST_ENTRANTS = 64;

/** The finished games between two entrants: the wins of the one who entered earlier, those of the other, and draws. */
export type PairScore = readonly [earlierWins: number, laterWins: number, draws: number];

/** A round robin. An entrant's place is their index in `entrants`. */
export interface RoundRobin {
  state: TournamentState;
  /** Whether it has been told to finish, and only waits for its running games. */
  isFinishing: boolean;
  gamesPerPair: number;
  entrants: string[];
  /** The places of the two players of each running game, the earlier first. */
  playing: [number, number][];
  /** Each pair's score, at its `pairIndex`. Empty until the start. Forfeits are added only once they are final. */
  scores: PairScore[];
  /** Whether players may join while it runs, and take breaks. */
  dropIn: boolean;
  absences: Absences;
}

/** Lists of players' ids. */
export interface Absences {
  /** Entrants on a break, for whom no game is made. */
  paused: string[];
  /** Entrants who left after the start, for good. */
  withdrawn: string[];
  /** Those of the withdrawn whom the organiser removed. */
  removed: string[];
  /** Entrants whose last turn ran out. */
  missedLastTurn: string[];
  /** Entrants whose last two turns ran out. They are not paired with each other. */
  absent: string[];
  /** The latest players to leave before the start, remembered so that removing one can be repeated. */
  left: string[];
}

export const NO_ABSENCES: Absences = {
  paused: [],
  withdrawn: [],
  removed: [],
  missedLastTurn: [],
  absent: [],
  left: [],
};

export function newRoundRobin(gamesPerPair: number, dropIn: boolean): RoundRobin {
  const nobody = { entrants: [], playing: [], scores: [], absences: NO_ABSENCES };
  return { state: 'open', isFinishing: false, gamesPerPair, dropIn, ...nobody };
}

/** The index in `scores` of two places, in either order. */
export function pairIndex(one: number, other: number): number {
  const later = Math.max(one, other);
  return (later * (later - 1)) / 2 + Math.min(one, other);
}

export function gamesIn([earlierWins, laterWins, draws]: PairScore): number {
  return earlierWins + laterWins + draws;
}

/** Adds `count` games between two entrants to `scores`, in each of which the one at `place` scored `score`. */
export function addResults(scores: PairScore[], place: number, rival: number, score: Score, count: number): void {
  const earlierScore = place < rival ? score : 1 - score;
  const [earlierWins, laterWins, draws] = scores[pairIndex(place, rival)];
  const gamesAt = (value: Score) => (earlierScore === value ? count : 0);
  scores[pairIndex(place, rival)] = [earlierWins + gamesAt(1), laterWins + gamesAt(0), draws + gamesAt(0.5)];
}

/**
 * The scores, with each player who stays winning the games that a withdrawn one owes them. Until the tournament is
 * finishing these are not stored, since they are void if the winner withdraws too.
 */
export function scoresWithForfeits(roundRobin: RoundRobin): PairScore[] {
  const { state, isFinishing, entrants, playing, gamesPerPair, absences } = roundRobin;
  if (state !== 'running' || isFinishing) return roundRobin.scores;
  const scores = [...roundRobin.scores];
  const withdrawn = absences.withdrawn.map((id) => entrants.indexOf(id));
  const stayers = [...entrants.keys()].filter((place) => !withdrawn.includes(place));
  const running = new Set(playing.map((places) => pairIndex(...places)));
  for (const place of withdrawn) {
    for (const rival of stayers) {
      const pair = pairIndex(place, rival);
      addResults(scores, place, rival, 0, gamesPerPair - gamesIn(scores[pair]) - Number(running.has(pair)));
    }
  }
  return scores;
}
