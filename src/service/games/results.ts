import type { Score } from '../../competition/ratings.js';
import type { Transition } from '../../game/apply.js';
import { nextVersion, type GameState } from '../../game/game.js';
import { isUnderWay } from '../../game/turns.js';
import type { Lock, Plan } from '../ledger/ledger.js';
import type { Commit } from '../ledger/store.js';
import { planRatings, resultsOf } from '../players/ratings.js';
import type { Store } from '../store.js';
import { planTournamentResult, tournamentLock } from '../tournaments/pairings.js';

export interface GameAnswer {
  game: GameState;
  isNew: boolean;
}

/** A tournament player's withdrawal, which ends their running game. */
export interface Withdrawal {
  playerId: string;
  isByOrganiser: boolean;
}

/**
 * Plans the commit of a game's next version. If the game has ended, the same commit holds all that follows from its
 * result: the players' records and ratings, and a tournament's next games. So each happens exactly once.
 */
export async function planUpdate(
  store: Store,
  { game, events }: Transition,
  lock: Lock,
  withdrawal?: Withdrawal,
): Promise<Plan<GameAnswer>> {
  let updated = nextVersion(game, store.now());
  let consequences: Commit = {};
  const { host, guest, status, settings, tournamentId } = game;
  if (host && guest && events.some(({ counts }) => counts)) {
    const players: [string, string] = [host.id, guest.id];
    const score: Score = status === 'Q' ? 0.5 : status === '*' ? 1 : 0;
    // A tournament's games often end together, and without this lock all but one commit would conflict.
    if (tournamentId !== null) await lock(tournamentLock(tournamentId));
    // Nobody may gain rating points from an opponent who never came, or whom the organiser removed.
    const isWalkover = withdrawal?.isByOrganiser ?? (game.ending === 'timeout' && !isUnderWay(game));
    const [rated, tournament] = await Promise.all([
      settings.rated && settings.variant && !isWalkover
        ? planRatings(store, players, settings.variant, score)
        : undefined,
      tournamentId === null
        ? undefined
        : planTournamentResult(store, tournamentId, players, score, withdrawal?.playerId),
    ]);
    if (rated) updated = { ...updated, ratingChange: rated.change };
    consequences = { results: resultsOf(players, score), ratings: rated?.ratings, tournament };
  }
  const ended = events.length > 0 ? updated : undefined;
  return { commit: { updated, ended, ...consequences }, answer: { game: updated, isNew: false } };
}
