import type { Score } from './ratings.js';

/**
 * - `open`: players may join and leave.
 * - `running`: the server makes each game as soon as both of its players are free.
 * - `finished`: every game has a result.
 */
export type TournamentState = 'open' | 'running' | 'finished';

export const MOST_ENTRANTS = 64;

/** The finished games between two entrants: the wins of the one who entered earlier, those of the other, and draws. */
export type PairScore = readonly [earlierWins: number, laterWins: number, draws: number];

/** A round robin. An entrant's place is their index in `entrants`. */
export interface RoundRobin {
  state: TournamentState;
  gamesPerPair: number;
  entrants: string[];
  /** The indexes in `entrants` of the players who are in a game. */
  busy: number[];
  /** Each pair's score, at its `pairIndex`. Empty until the start. */
  scores: PairScore[];
}

export interface Pairing {
  /** The player who moves first. */
  starter: string;
  follower: string;
  /** Which of the pair's games it is, from 0. */
  number: number;
}

export interface Progress {
  roundRobin: RoundRobin;
  pairings: Pairing[];
}

export function pairIndex(earlier: number, later: number): number {
  return (later * (later - 1)) / 2 + earlier;
}

export function start(roundRobin: RoundRobin): Progress {
  const pairs = pairIndex(0, roundRobin.entrants.length);
  return pairFreeEntrants({ ...roundRobin, state: 'running', scores: new Array<PairScore>(pairs).fill([0, 0, 0]) });
}

/** Records a game, and pairs the players who are now free. `score` is that of `players[0]`. */
export function recordResult(roundRobin: RoundRobin, players: [string, string], score: Score): Progress {
  const places = players.map((id) => roundRobin.entrants.indexOf(id));
  const earlierScore = places[0] < places[1] ? score : 1 - score;
  const index = pairIndex(Math.min(...places), Math.max(...places));
  const [earlierWins, laterWins, draws] = roundRobin.scores[index];
  const scores = roundRobin.scores.with(index, [
    earlierWins + Number(earlierScore === 1),
    laterWins + Number(earlierScore === 0),
    draws + Number(earlierScore === 0.5),
  ]);
  return pairFreeEntrants({ ...roundRobin, scores, busy: roundRobin.busy.filter((place) => !places.includes(place)) });
}

/** Pairs any two free players who still have a game to play. There are no rounds to wait for. */
function pairFreeEntrants(roundRobin: RoundRobin): Progress {
  const { entrants, gamesPerPair, scores } = roundRobin;
  const busy = new Set(roundRobin.busy);
  const free = [...entrants.keys()].filter((place) => !busy.has(place));
  const owed = free
    .flatMap((later, count) =>
      free.slice(0, count).map((earlier) => {
        const [earlierWins, laterWins, draws] = scores[pairIndex(earlier, later)];
        return { earlier, later, number: earlierWins + laterWins + draws };
      }),
    )
    .filter(({ number }) => number < gamesPerPair);

  const pairings: Pairing[] = [];
  for (const { earlier, later, number } of owed.sort((a, b) => a.number - b.number)) {
    if (busy.has(earlier) || busy.has(later)) continue;
    busy.add(earlier).add(later);
    // Alternate by index too, so that with an odd `gamesPerPair` everyone starts about half of their games.
    const [starter, follower] = (earlier + later + number) % 2 === 1 ? [earlier, later] : [later, earlier];
    pairings.push({ starter: entrants[starter], follower: entrants[follower], number });
  }
  return { roundRobin: { ...roundRobin, busy: [...busy], state: busy.size > 0 ? 'running' : 'finished' }, pairings };
}
