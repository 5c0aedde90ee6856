import type { Score } from '../../competition/ratings.js';
import type { Transition } from '../../game/apply.js';
import { nextVersion, type GameState } from '../../game/game.js';
import { isUnderWay } from '../../game/turns.js';
import type { Status } from '../../rules/position.js';
import type { Lock, Plan } from '../ledger/ledger.js';
import type { Commit } from '../ledger/store.js';
import { planRatings, resultsOf } from '../players/ratings.js';
import type { Store } from '../store.js';
import { planGameEnd, tournamentLock, type Step } from '../tournaments/pairings.js';

export interface GameAnswer {
  game: GameState;
  isNew: boolean;
}

/** A break or a withdrawal that ends a tournament's game. */
export interface Departure {
  step: Step;
  /** Whether the organiser removed the player. */
  isRemoval: boolean;
}

/**
 * Plans the commit of a game's next version. If the game has ended, the same commit holds all that follows from its
 * result: the players' records and ratings, and a tournament's next games. So each happens exactly once.
 */
export async function planUpdate(
  store: Store,
  { game, events }: Transition,
  lock: Lock,
  departure?: Departure,
): Promise<Plan<GameAnswer>> {
  let updated = nextVersion(game, store.now());
  let consequences: Commit = {};
  const { host, guest, status, settings, tournamentId } = game;
  if (host && guest && events.length > 0) {
    const players: [string, string] = [host.id, guest.id];
    const score = events.some(({ counts }) => counts) ? scoreOfHost(status) : null;
    // A tournament's games often end together, and without this lock all but one commit would conflict.
    if (tournamentId !== null) await lock(tournamentLock(tournamentId));
    // Nobody may gain rating points from an opponent who never came, or whom the organiser removed.
    const isWalkover = departure?.isRemoval ?? (game.ending === 'timeout' && !isUnderWay(game));
    const [rated, tournament] = await Promise.all([
      settings.rated && settings.variant && score !== null && !isWalkover
        ? planRatings(store, players, settings.variant, score)
        : undefined,
      planGameEnd(store, game, players, score, departure?.step),
    ]);
    if (rated) updated = { ...updated, ratingChange: rated.change };
    consequences = { results: score === null ? [] : resultsOf(players, score), ratings: rated?.ratings, tournament };
  }
  const ended = events.length > 0 ? updated : undefined;
  return { commit: { updated, ended, ...consequences }, answer: { game: updated, isNew: false } };
}

function scoreOfHost(status: Status): Score {
  return status === 'Q' ? 0.5 : status === '*' ? 1 : 0;
}
