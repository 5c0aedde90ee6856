import type { Score } from '../../competition/ratings.js';
import type { RoundRobin } from '../../competition/round-robin.js';
import { proceed, withGameEnd, withoutEntrant, type Pairing } from '../../competition/tournament.js';
import type { GameState } from '../../game/game.js';
import { startGame } from '../../game/start.js';
import { hasPlayed, turnOf } from '../../game/turns.js';
import { replay } from '../../rules/position.js';
import type { Mark } from '../../rules/rules.js';
import { onlineSettings } from '../games/settings.js';
import { newId } from '../ids.js';
import type { Store } from '../store.js';
import type { StoredTournament, TournamentChange } from './store.js';

/** The key of a tournament's lock in the ledger. The prefix keeps it apart from those of games. */
export function tournamentLock(id: string): string {
  return `tournament ${id}`;
}

/** A change that a call makes to a round robin. */
export type Step = (roundRobin: RoundRobin) => RoundRobin;

/**
 * The next version of a tournament after `step`, with a game for each new pairing. `names` are those of the players who
 * exist. Any other entrant has been deleted, and is withdrawn first.
 */
export function advance(
  tournament: StoredTournament,
  step: Step,
  names: Map<string, string>,
  now: number,
): TournamentChange {
  const deleted = tournament.roundRobin.entrants.filter((id) => !names.has(id));
  const living = deleted.reduce((each, id) => withoutEntrant(each, id), tournament.roundRobin);
  const { roundRobin, pairings } = proceed(step(living));
  return {
    reached: roundRobin.state === tournament.roundRobin.state ? undefined : roundRobin.state,
    saved: { ...tournament, roundRobin, version: tournament.version + 1, updatedAt: now },
    games: pairings.map((pairing) => gameFor(tournament, pairing, names, now)),
  };
}

/** Whether a game needs a result although it never got under way. With `dropIn`, a tournament puts it back instead. */
export async function needsResult(store: Store, { tournamentId }: GameState): Promise<boolean> {
  return tournamentId !== null && !(await store.tournaments.find(tournamentId))?.roundRobin.dropIn;
}

/**
 * Takes the end of a game into its tournament, if that still exists. `score` is the host's, or null for an abandoned
 * game. `cause` is the break or the withdrawal that ended the game, if one did.
 */
export async function planGameEnd(
  store: Store,
  game: GameState,
  players: [string, string],
  score: Score | null,
  cause?: Step,
): Promise<TournamentChange | undefined> {
  // Names are read second, so that a player who joins between the two reads is not taken for a deleted one.
  const tournament = game.tournamentId === null ? null : await store.tournaments.find(game.tournamentId);
  if (!tournament) return undefined;
  const playerOf = (side: Mark) => players[side === '*' ? 0 : 1];
  const movers = (['*', '#'] as const).filter((side) => hasPlayed(game, side)).map(playerOf);
  const isOnTime = !cause && (game.ending === 'timeout' || game.ending === 'abandoned');
  const late = isOnTime ? turnOf({ ...game, status: 'C' }) : null;
  const end = { players, score, movers, timedOut: late && playerOf(late) };
  const step: Step = (roundRobin) => withGameEnd(cause?.(roundRobin) ?? roundRobin, end);
  return advance(tournament, step, await store.tournaments.namesIn(tournament.id), store.now());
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
