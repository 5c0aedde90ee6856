import { pairIndex, scoresWithForfeits, type PairScore, type RoundRobin } from './round-robin.js';

/**
 * - `active`: games are made for the player.
 * - `paused`: the player is taking a break.
 * - `withdrawn`: the player has left for good, and loses the games that they owe to those who stay.
 */
export type EntrantState = 'active' | 'paused' | 'withdrawn';

export interface Standing {
  rank: number;
  playerId: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  tieBreak: number;
  state: EntrantState;
  removed: boolean;
}

/** The standings, best first and removed players last. Players level on points and on Sonneborn-Berger share a rank. */
export function standingsOf(roundRobin: RoundRobin): Standing[] {
  const { entrants, absences } = roundRobin;
  const scores = scoresWithForfeits(roundRobin);
  const crosstable = entrants.map((_, place) => entrants.map((_, rival) => resultsBetween(scores, place, rival)));
  const points = crosstable.map((row) => sum(row.map(pointsOf)));
  const rows = crosstable.map((row, place) => ({
    playerId: entrants[place],
    points: points[place],
    wins: sum(row.map(({ wins }) => wins)),
    draws: sum(row.map(({ draws }) => draws)),
    losses: sum(row.map(({ losses }) => losses)),
    // Sonneborn-Berger: each point is weighted by the total of the opponent it was won against.
    tieBreak: sum(row.map((results, rival) => pointsOf(results) * points[rival])),
    state: stateOf(roundRobin, entrants[place]),
    removed: absences.removed.includes(entrants[place]),
  }));

  type Row = (typeof rows)[number];
  const compare = (a: Row, b: Row) =>
    Number(a.removed) - Number(b.removed) || b.points - a.points || b.tieBreak - a.tieBreak;
  return rows.sort(compare).map((row) => ({ rank: 1 + rows.findIndex((other) => compare(other, row) === 0), ...row }));
}

function stateOf({ absences }: RoundRobin, id: string): EntrantState {
  return absences.withdrawn.includes(id) ? 'withdrawn' : absences.paused.includes(id) ? 'paused' : 'active';
}

function resultsBetween(scores: PairScore[], place: number, rival: number) {
  const score = place === rival ? undefined : scores.at(pairIndex(place, rival));
  const [earlierWins, laterWins, draws] = score ?? [0, 0, 0];
  return place < rival
    ? { wins: earlierWins, draws, losses: laterWins }
    : { wins: laterWins, draws, losses: earlierWins };
}

function pointsOf({ wins, draws }: { wins: number; draws: number }): number {
  return wins + draws / 2;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
