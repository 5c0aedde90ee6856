import type { Cell, Game, InarowError, Take } from '../../client/index.js';
import type { TransientError } from './retry.js';

/*
 * A reducer for the page's state of one game: the server's last version, and the pending change.
 *
 * Responses and events can be late, repeated or lost, so the higher version wins. But a server restored from a backup
 * goes back to lower versions. So a fetch wins if the game has not changed since it was sent, and the game is fetched
 * whenever the stream disagrees with what is shown.
 */

/** What a player can ask of a game. */
export type Change =
  | { kind: 'move'; cell: Cell }
  | { kind: 'choose'; take: Take }
  | { kind: 'undo' | 'resign' | 'decline' | 'draw' | 'takeback' | 'dismissDraw' | 'dismissTakeback' };

export interface GameModel {
  /** The server's game, as far as the page knows. It is never edited here. */
  game: Game | null;
  /** The last game that the stream sent. Null while there is no stream. */
  streamed: Game | null;
  /** The change in flight, and why its last attempt failed. */
  pending: { change: Change; transient: TransientError | null } | null;
  /** Why the last change was refused. */
  refusal: InarowError | null;
  /** Why the last fetch failed, if no game has arrived since. */
  transient: TransientError | null;
  /** The server has no such game. */
  isGone: boolean;
}

export type ModelEvent =
  | { type: 'sent'; change: Change }
  | { type: 'delayed'; transient: TransientError }
  | { type: 'answered'; game: Game }
  | { type: 'refused'; refusal: InarowError }
  | { type: 'learned'; game: Game }
  | { type: 'streamed'; game: Game }
  | { type: 'streamLost' }
  /** `shownBefore` is the model's game when the fetch was sent. */
  | { type: 'read'; game: Game; shownBefore: Game | null }
  | { type: 'readFailed'; transient: TransientError }
  | { type: 'gone' };

export function modelOf(game: Game | null): GameModel {
  return { game, streamed: null, pending: null, refusal: null, transient: null, isGone: false };
}

export function update(model: GameModel, event: ModelEvent): GameModel {
  switch (event.type) {
    case 'sent':
      return { ...model, pending: { change: event.change, transient: null }, refusal: null };
    case 'delayed':
      return { ...model, pending: model.pending && { ...model.pending, transient: event.transient } };
    case 'answered':
      return showIfNewer({ ...model, pending: null }, event.game);
    case 'refused':
      return { ...model, pending: null, refusal: event.refusal };
    case 'learned':
      return showIfNewer(model, event.game);
    case 'streamed':
      return showIfNewer({ ...model, streamed: event.game }, event.game);
    case 'streamLost':
      return { ...model, streamed: null };
    case 'read':
      return event.shownBefore === model.game ? show(model, event.game) : showIfNewer(model, event.game);
    case 'readFailed':
      return { ...model, transient: event.transient };
    case 'gone':
      return { ...model, pending: null, isGone: true };
  }
}

/** Whether the game shown is the one that the stream sent last. */
export function isInSync({ game, streamed }: GameModel): boolean {
  return isSame(game, streamed);
}

/** Allows one change in flight, so a double click sends one. A move may replace a slow offer, as a clock may run. */
export function maySend({ game, pending }: GameModel, kind: Change['kind']): boolean {
  if (!game || !pending) return game !== null;
  return isAboutAnOffer(pending.change.kind) && !isAboutAnOffer(kind);
}

function isAboutAnOffer(kind: Change['kind']): boolean {
  return ['draw', 'takeback', 'dismissDraw', 'dismissTakeback'].includes(kind);
}

/** Compares `updatedAt` too, since a server restored from a backup reuses version numbers. */
function isSame(one: Game | null, other: Game | null): boolean {
  return one !== null && one.version === other?.version && one.updatedAt === other.updatedAt;
}

function showIfNewer(model: GameModel, game: Game): GameModel {
  return show(model, model.game && model.game.version >= game.version ? model.game : game);
}

function show(model: GameModel, game: Game): GameModel {
  const { game: before, pending } = model;
  if (isSame(before, game)) return { ...model, transient: null };
  const isStillOpen = pending && before && !isSuperseded(pending.change, before, game);
  return { ...model, game, transient: null, pending: isStillOpen ? pending : null };
}

/** Whether a pending change has been applied or made impossible, so that its response need not be awaited. */
function isSuperseded({ kind }: Change, before: Game, after: Game): boolean {
  if (kind === 'resign') return after.status !== 'C';
  if (kind !== 'move' && kind !== 'choose') return true;
  // A move or choice stays pending if only an offer changed, since the server still accepts it.
  const positionOf = ({ moves, turn, taken }: Game) => JSON.stringify([moves, turn, taken]);
  return positionOf(before) !== positionOf(after);
}
