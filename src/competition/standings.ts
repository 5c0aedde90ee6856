import { pairIndex, type RoundRobin } from './tournament.js';

export interface Standing {
  rank: number;
  playerId: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
}

/** The standings, best first. Players level on points and on Sonneborn-Berger share a rank. */
export function standingsOf(roundRobin: RoundRobin): Standing[] {
  const { entrants } = roundRobin;
  const crosstable = entrants.map((_, place) => entrants.map((_, rival) => resultsBetween(roundRobin, place, rival)));
  const points = crosstable.map((row) => sum(row.map(pointsOf)));
  const rows = crosstable.map((row, place) => ({
    playerId: entrants[place],
    points: points[place],
    wins: sum(row.map(({ wins }) => wins)),
    draws: sum(row.map(({ draws }) => draws)),
    losses: sum(row.map(({ losses }) => losses)),
    // Tie-break: each point is weighted by the total of the opponent it was won against.
    sonnebornBerger: sum(row.map((results, rival) => pointsOf(results) * points[rival])),
  }));

  type Row = (typeof rows)[number];
  const compare = (a: Row, b: Row) => b.points - a.points || b.sonnebornBerger - a.sonnebornBerger;
  return rows.sort(compare).map((row) => {
    const { sonnebornBerger, ...standing } = row;
    return { rank: 1 + rows.findIndex((other) => compare(other, row) === 0), ...standing };
  });
}

function resultsBetween({ scores }: RoundRobin, place: number, rival: number) {
  const score = place === rival ? undefined : scores.at(pairIndex(Math.min(place, rival), Math.max(place, rival)));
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
