import type { Score } from './ratings.js';
import {
  addResults,
  gamesIn,
  MOST_ENTRANTS,
  pairIndex,
  scoresWithForfeits,
  type Absences,
  type PairScore,
  type RoundRobin,
} from './round-robin.js';

/* What changes a round robin. The functions that start with `with` only take note; `proceed` draws the consequences. */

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

/** How a game of the tournament ended. */
export interface GameEnd {
  players: [string, string];
  /** The score of `players[0]`, or null if the game is put back, to be played again. */
  score: Score | null;
  /** The players who made a move in it. */
  movers: string[];
  /** The player whose time ran out, if any. */
  timedOut: string | null;
}

export function withStart(roundRobin: RoundRobin): RoundRobin {
  return withEveryPair({ ...roundRobin, state: 'running' });
}

/** Adds an entrant. One who joins after the start owes everyone their games. */
export function withEntrant(roundRobin: RoundRobin, id: string): RoundRobin {
  const larger = { ...roundRobin, entrants: [...roundRobin.entrants, id] };
  return larger.state === 'open' ? larger : withEveryPair(larger);
}

export function withBreak(roundRobin: RoundRobin, id: string, isPaused: boolean): RoundRobin {
  return withListing(roundRobin, 'paused', id, isPaused && !roundRobin.absences.withdrawn.includes(id));
}

/** Takes an entrant off the list, or after the start marks them as withdrawn. */
export function withoutEntrant(roundRobin: RoundRobin, id: string, { isRemoval = false } = {}): RoundRobin {
  const present = withBreak(roundRobin, id, false);
  if (roundRobin.state !== 'open') {
    const withdrawn = withListing(present, 'withdrawn', id, true);
    return isRemoval ? withListing(withdrawn, 'removed', id, true) : withdrawn;
  }
  const { entrants, absences } = withListing(present, 'left', id, true);
  const left = absences.left.slice(-MOST_ENTRANTS);
  return { ...present, entrants: entrants.filter((each) => each !== id), absences: { ...absences, left } };
}

/** Stops the making of games. The forfeits so far are final, and there are no more. */
export function withFinish(roundRobin: RoundRobin): RoundRobin {
  return { ...roundRobin, scores: scoresWithForfeits(roundRobin), isFinishing: true };
}

export function withGameEnd(roundRobin: RoundRobin, end: GameEnd): RoundRobin {
  const { entrants, isFinishing, absences } = roundRobin;
  const { players, score, movers } = end;
  const [place, rival] = players.map((id) => entrants.indexOf(id));
  // A withdrawn player's game that never got under way is a forfeit like their others, and void in the same case.
  const isForfeit = movers.length < 2 && score !== 0.5 && absences.withdrawn.includes(players[score === 0 ? 0 : 1]);
  const scores = [...roundRobin.scores];
  if (score !== null && (isFinishing || !isForfeit)) addResults(scores, place, rival, score, 1);
  const playing = roundRobin.playing.filter((places) => !places.includes(place));
  return withAttendance({ ...roundRobin, scores, playing }, end);
}

/** Brings a running round robin up to date after any change: pairs the free players, or ends it if nothing is left. */
export function proceed(roundRobin: RoundRobin): Progress {
  if (roundRobin.state !== 'running') return { roundRobin, pairings: [] };
  const { entrants, absences } = roundRobin;
  const owed = roundRobin.isFinishing ? [] : owedByIdlePlayers(roundRobin);
  if (owed.length === 0 && roundRobin.playing.length === 0) {
    return { roundRobin: { ...withFinish(roundRobin), isFinishing: false, state: 'finished' }, pairings: [] };
  }

  // There are no rounds to wait for: any two free players who owe each other a game play it now.
  const unavailable = new Set(absences.paused.map((id) => entrants.indexOf(id)));
  const playing = [...roundRobin.playing];
  const pairings: Pairing[] = [];
  for (const { earlier, later, number } of owed.sort((a, b) => a.number - b.number)) {
    if (unavailable.has(earlier) || unavailable.has(later)) continue;
    unavailable.add(earlier).add(later);
    playing.push([earlier, later]);
    // Alternate by index too, so that with an odd `gamesPerPair` everyone starts about half of their games.
    const [starter, follower] = (earlier + later + number) % 2 === 1 ? [earlier, later] : [later, earlier];
    pairings.push({ starter: entrants[starter], follower: entrants[follower], number });
  }
  return { roundRobin: { ...roundRobin, playing }, pairings };
}

/** The next game of each pair that is to play one, among those who are not in a game. A break only delays it. */
function owedByIdlePlayers({ entrants, playing, gamesPerPair, scores, absences }: RoundRobin) {
  const busy = new Set(playing.flat());
  const idle = [...entrants.keys()].filter(
    (place) => !busy.has(place) && !absences.withdrawn.includes(entrants[place]),
  );
  const isAbsent = entrants.map((id) => absences.absent.includes(id));
  const owed = [];
  for (const [count, later] of idle.entries()) {
    for (const earlier of idle.slice(0, count)) {
      const number = gamesIn(scores[pairIndex(earlier, later)]);
      if (number < gamesPerPair && !(isAbsent[earlier] && isAbsent[later])) owed.push({ earlier, later, number });
    }
  }
  return owed;
}

/** Notes who moved in a game and whose time ran out, to tell the players who have gone. */
function withAttendance(roundRobin: RoundRobin, { score, movers, timedOut }: GameEnd): RoundRobin {
  if (roundRobin.dropIn)
    return score === null && timedOut !== null ? withBreak(roundRobin, timedOut, true) : roundRobin;
  const noted = movers.reduce(
    (each, id) => withListing(withListing(each, 'missedLastTurn', id, false), 'absent', id, false),
    roundRobin,
  );
  if (timedOut === null) return noted;
  return withListing(
    noted,
    noted.absences.missedLastTurn.includes(timedOut) ? 'absent' : 'missedLastTurn',
    timedOut,
    true,
  );
}

function withEveryPair(roundRobin: RoundRobin): RoundRobin {
  const length = pairIndex(0, roundRobin.entrants.length);
  const scores = Array.from({ length }, (_, pair): PairScore => roundRobin.scores.at(pair) ?? [0, 0, 0]);
  return { ...roundRobin, scores };
}

/** Puts a player on one of the lists of absences, or takes them off it. */
function withListing(roundRobin: RoundRobin, list: keyof Absences, id: string, isListed: boolean): RoundRobin {
  const ids = roundRobin.absences[list];
  if (ids.includes(id) === isListed) return roundRobin;
  const changed = isListed ? [...ids, id] : ids.filter((each) => each !== id);
  return { ...roundRobin, absences: { ...roundRobin.absences, [list]: changed } };
}
