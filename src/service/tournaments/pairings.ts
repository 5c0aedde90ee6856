import type { Score } from '../../competition/ratings.js';
import {
  recordResult,
  withoutEntrant,
  type Pairing,
  type Progress,
  type RoundRobin,
} from '../../competition/tournament.js';
import type { GameState } from '../../game/game.js';
import { startGame } from '../../game/start.js';
import { replay } from '../../rules/position.js';
import { onlineSettings } from '../games/settings.js';
import { newId } from '../ids.js';
import type { Store } from '../store.js';
import type { StoredTournament, TournamentChange } from './store.js';

/** The key of a tournament's lock in the ledger. The prefix keeps it apart from those of games. */
export function tournamentLock(id: string): string {
  return `tournament ${id}`;
}

/**
 * The next version of a tournament after `step`, with a game for each new pairing. `names` are those of the players who
 * exist. Any other entrant has been deleted, and is withdrawn first.
 */
export function advance(
  tournament: StoredTournament,
  step: (roundRobin: RoundRobin) => Progress,
  names: Map<string, string>,
  now: number,
): TournamentChange {
  const deleted = tournament.roundRobin.entrants.filter((id) => !names.has(id));
  const { roundRobin, pairings } = step(deleted.reduce(withoutEntrant, tournament.roundRobin));
  return {
    reached: roundRobin.state === tournament.roundRobin.state ? undefined : roundRobin.state,
    saved: { ...tournament, roundRobin, version: tournament.version + 1, updatedAt: now },
    games: pairings.map((pairing) => gameFor(tournament, pairing, names, now)),
  };
}

/** Scores a finished game, and pairs the players who are then free. Undefined if the tournament has been deleted. */
export async function planTournamentResult(
  store: Store,
  id: string,
  players: [string, string],
  score: Score,
  withdrawnId: string | undefined,
): Promise<TournamentChange | undefined> {
  // Names are read second, so that a player who joins between the two reads is not taken for a deleted one.
  const tournament = await store.tournaments.find(id);
  if (!tournament) return undefined;
  const step = (before: RoundRobin) =>
    recordResult(withdrawnId === undefined ? before : withoutEntrant(before, withdrawnId), players, score);
  return advance(tournament, step, await store.tournaments.namesIn(id), store.now());
}

/** A pair's consecutive games share an opening, so that each player has it from both sides. */
function gameFor(tournament: StoredTournament, pairing: Pairing, names: Map<string, string>, now: number): GameState {
  const { id, terms, openings } = tournament;
  const moves = openings.length === 0 ? [] : openings[Math.floor(pairing.number / 2) % openings.length];
  const seated = (playerId: string) => ({ id: playerId, name: names.get(playerId) ?? null });
  const blueprint = {
    settings: onlineSettings(terms),
    opening: replay(terms.rules, '*', moves),
    host: seated(pairing.starter),
    tournament: { id, guest: seated(pairing.follower) },
  };
  return startGame(newId(), blueprint, now).game;
}
