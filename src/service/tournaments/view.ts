import { standingsOf } from '../../competition/standings.js';
import { toPoint } from '../games/coordinates.js';
import type { StoredTournament } from './store.js';

/** A tournament as clients see it. Names are looked up each time, so they follow a rename or a deletion. */
export function viewOfTournament(tournament: StoredTournament, names: Map<string, string>) {
  const { id, name, terms, roundRobin, openings } = tournament;
  const seated = (playerId: string) => ({ id: playerId, name: names.get(playerId) ?? null });
  return {
    id,
    name,
    organiser: seated(tournament.organiserId),
    state: roundRobin.state,
    standings: standingsOf(roundRobin).map(({ rank, playerId, ...score }) => ({
      rank,
      player: seated(playerId),
      ...score,
    })),
    ...terms,
    rated: terms.rated ?? false,
    gamesPerPair: roundRobin.gamesPerPair,
    openings: openings.map((cells) => cells.map((cell) => toPoint(terms, cell))),
    createdAt: new Date(tournament.createdAt).toISOString(),
    updatedAt: new Date(tournament.updatedAt).toISOString(),
    dropIn: roundRobin.dropIn,
    finishing: roundRobin.isFinishing,
  };
}
