import { Refusal } from '../../game/refusal.js';
import type { Player } from '../players/store.js';
import type { StoredTournament } from './store.js';

/* Who may do what in a tournament, and when. `names` are those of its members who have not been deleted. */

export function notAvailable(message: string): Refusal {
  return new Refusal('not-available', message);
}

export function requireOpen({ roundRobin }: StoredTournament, consequence: string): void {
  if (roundRobin.state !== 'open') throw notAvailable(`This tournament has started, so ${consequence}.`);
}

export function requireUnfinished({ roundRobin }: StoredTournament): void {
  if (roundRobin.state === 'finished') throw notAvailable('This tournament is finished; read its standings.');
}

export function requireOrganiser({ organiserId }: StoredTournament, player: Player, purpose: string): void {
  if (player.id !== organiserId) throw new Refusal('forbidden', `Only its organiser may ${purpose}; use their token.`);
}

/** Whether a player has entered, and has not withdrawn. */
export function isPlayerIn({ roundRobin: { entrants, absences } }: StoredTournament, { id }: Player): boolean {
  return entrants.includes(id) && !absences.withdrawn.includes(id);
}

export function requireTakesPlayers(tournament: StoredTournament, names: Map<string, string>): void {
  const { state, dropIn, isFinishing } = tournament.roundRobin;
  if (dropIn) requireUnfinished(tournament);
  else requireOpen(tournament, 'it takes no more players');
  if (isFinishing) throw notAvailable('This tournament is finishing, so it takes no more players.');
  if (state === 'open' && !names.has(tournament.organiserId)) {
    throw notAvailable("This tournament's organiser has been deleted, so it cannot start; create another.");
  }
}

/** The organiser may finish a tournament. Once they are deleted its players may, or a break could hold it for ever. */
export function requireFinisher(tournament: StoredTournament, player: Player, names: Map<string, string>): void {
  if (names.has(tournament.organiserId)) return requireOrganiser(tournament, player, 'finish a tournament');
  if (isPlayerIn(tournament, player)) return;
  throw new Refusal('forbidden', 'Its organiser has been deleted, so only one of its players may finish it.');
}
