import type { Pairing, Progress } from '../competition/tournament.js';
import type { GameState } from '../game/game.js';
import { startGame } from '../game/start.js';
import { replay } from '../rules/position.js';
import { newId } from './ids.js';
import type { StoredTournament } from './model.js';
import { onlineSettings } from './settings.js';
import type { TournamentChange } from './store.js';

/** The next version of a tournament, with a game for each new pairing. */
export function advance(
  tournament: StoredTournament,
  { roundRobin, pairings }: Progress,
  names: Map<string, string>,
  now: number,
): TournamentChange {
  return {
    saved: { ...tournament, roundRobin, version: tournament.version + 1, updatedAt: now },
    games: pairings.map((pairing) => gameFor(tournament, pairing, names, now)),
  };
}

/** Two games in a row share an opening, so that each player has it from both sides. */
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
