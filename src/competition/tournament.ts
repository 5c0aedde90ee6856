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
  /** Whether players may join while it runs, and take breaks. */
  dropIn: boolean;
  absences: Absences;
}

/** Lists of players' ids. */
export interface Absences {
  /** Entrants on a break, for whom no game is made. */
  paused: string[];
  /** Entrants who withdrew after the start, and lost every game that they still owed. */
  withdrawn: string[];
  /** The latest players to leave before the start, remembered so that removing one can be repeated. */
  left: string[];
}

export const NO_ABSENCES: Absences = { paused: [], withdrawn: [], left: [] };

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

export function newRoundRobin(gamesPerPair: number, dropIn: boolean): RoundRobin {
  return { state: 'open', gamesPerPair, entrants: [], busy: [], scores: [], dropIn, absences: NO_ABSENCES };
}

export function start(roundRobin: RoundRobin): Progress {
  return proceed({ ...roundRobin, state: 'running' });
}

/** Adds an entrant. One who joins after the start owes everyone their games. */
export function join(roundRobin: RoundRobin, id: string): Progress {
  return proceed({ ...roundRobin, entrants: [...roundRobin.entrants, id] });
}

export function setPaused(roundRobin: RoundRobin, id: string, isPaused: boolean): Progress {
  const paused = [...without(roundRobin.absences.paused, id), ...(isPaused ? [id] : [])];
  return proceed({ ...roundRobin, absences: { ...roundRobin.absences, paused } });
}

/** Takes an entrant off the list, or after the start marks them as withdrawn. `proceed` then forfeits their games. */
export function withoutEntrant(roundRobin: RoundRobin, id: string): RoundRobin {
  const { state, entrants, absences } = roundRobin;
  const paused = without(absences.paused, id);
  if (state !== 'open') {
    return { ...roundRobin, absences: { ...absences, paused, withdrawn: [...without(absences.withdrawn, id), id] } };
  }
  const left = [...without(absences.left, id), id].slice(-MOST_ENTRANTS);
  return { ...roundRobin, entrants: without(entrants, id), absences: { ...absences, paused, left } };
}

/** Records a game, and pairs the players who are now free. `score` is that of `players[0]`. */
export function recordResult(roundRobin: RoundRobin, players: [string, string], score: Score): Progress {
  const places = players.map((id) => roundRobin.entrants.indexOf(id));
  const scores = [...roundRobin.scores];
  addResults(scores, places[0], places[1], score, 1);
  return proceed({ ...roundRobin, scores, busy: roundRobin.busy.filter((place) => !places.includes(place)) });
}

/** Brings a running round robin up to date after any change: forfeits, then new pairings, then whether it is over. */
export function proceed(roundRobin: RoundRobin): Progress {
  if (roundRobin.state !== 'running') return { roundRobin, pairings: [] };
  const scores = scoresWithForfeits(roundRobin);
  const { busy, pairings } = pairFreeEntrants({ ...roundRobin, scores });
  const isOver = scores.every((score) => gamesIn(score) >= roundRobin.gamesPerPair);
  return { roundRobin: { ...roundRobin, scores, busy, state: isOver ? 'finished' : 'running' }, pairings };
}

/** A score for every pair, latecomers included, in which each withdrawn player has lost the games that they owed. */
function scoresWithForfeits({ entrants, scores: known, busy, gamesPerPair, absences }: RoundRobin): PairScore[] {
  const scores = Array.from(
    { length: pairIndex(0, entrants.length) },
    (_, pair): PairScore => known.at(pair) ?? [0, 0, 0],
  );
  // A withdrawn player who is still in a game forfeits when it ends, or that game would be scored twice.
  for (const place of absences.withdrawn.map((id) => entrants.indexOf(id)).filter((each) => !busy.includes(each))) {
    for (const rival of [...entrants.keys()].filter((each) => each !== place)) {
      const played = gamesIn(scores[pairIndex(Math.min(place, rival), Math.max(place, rival))]);
      addResults(scores, place, rival, 0, gamesPerPair - played);
    }
  }
  return scores;
}

/** Pairs any two free players who still have a game to play. There are no rounds to wait for. */
function pairFreeEntrants({ entrants, gamesPerPair, scores, absences, ...roundRobin }: RoundRobin) {
  const busy = new Set(roundRobin.busy);
  const free = [...entrants.keys()].filter((place) => !busy.has(place) && !absences.paused.includes(entrants[place]));
  const owed = free
    .flatMap((later, count) =>
      free.slice(0, count).map((earlier) => ({ earlier, later, number: gamesIn(scores[pairIndex(earlier, later)]) })),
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
  return { busy: [...busy], pairings };
}

/** Adds `count` games between two entrants to `scores`, in each of which the one at `place` scored `score`. */
function addResults(scores: PairScore[], place: number, rival: number, score: Score, count: number): void {
  const earlierScore = place < rival ? score : 1 - score;
  const index = pairIndex(Math.min(place, rival), Math.max(place, rival));
  const [earlierWins, laterWins, draws] = scores[index];
  const gamesAt = (value: Score) => (earlierScore === value ? count : 0);
  scores[index] = [earlierWins + gamesAt(1), laterWins + gamesAt(0), draws + gamesAt(0.5)];
}

function gamesIn([earlierWins, laterWins, draws]: PairScore): number {
  return earlierWins + laterWins + draws;
}

function without(ids: string[], id: string): string[] {
  return ids.filter((each) => each !== id);
}
