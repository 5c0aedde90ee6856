import type { Cell, Game, InarowError, Take } from '../../client/index.js';
import type { TransientError } from './retry.js';
import { isSameCell } from './scene.js';

/*
 * A reducer for the page's state of one game: the server's last version, and the player's unconfirmed changes.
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

/** A change that the server has not confirmed. It can be stored as JSON, and sent again after a reload. */
export interface Order {
  change: Change;
  /** The version of the game that the change is meant for. */
  version: number;
  idempotencyKey: string;
}

/** A change that was not made. Without a `refusal`, the game went on before the change arrived. */
export interface Failure {
  change: Change;
  refusal: InarowError | null;
}

export interface GameModel {
  /** The server's game, as far as the page knows. It is never edited here. */
  game: Game | null;
  /** The last game that the stream sent. Null while there is no stream. */
  streamed: Game | null;
  /** The change in flight, and why its last attempt failed. */
  pending: (Order & { transient: TransientError | null }) | null;
  /** The changes that wait for the pending one. */
  queue: Order[];
  /** Why the player's last action did nothing, until their next one or the next move. A string is the page's own. */
  setback: Failure | string | null;
  /** The game before its last change, and the player's change that was then in flight. */
  previous: { game: Game; change: Change | null } | null;
  /** Why the last fetch failed, if no game has arrived since. */
  transient: TransientError | null;
  /** The server has no such game. */
  isGone: boolean;
}

export type ModelEvent =
  | { type: 'ordered'; order: Order }
  | { type: 'remarked'; text: string }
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
  return {
    game,
    streamed: null,
    pending: null,
    queue: [],
    setback: null,
    previous: null,
    transient: null,
    isGone: false,
  };
}

export function update(model: GameModel, event: ModelEvent): GameModel {
  switch (event.type) {
    case 'ordered':
      return withOrder({ ...model, setback: null }, event.order);
    case 'remarked':
      return { ...model, setback: event.text };
    case 'delayed':
      return { ...model, pending: model.pending && { ...model.pending, transient: event.transient } };
    case 'answered': {
      const shown = showIfNewer(model, event.game);
      return shown.pending === model.pending ? sendNext(shown) : shown;
    }
    case 'refused':
      return fail(model, event.refusal);
    case 'learned':
      return showIfNewer(model, event.game);
    case 'streamed':
      return showIfNewer({ ...model, streamed: event.game }, event.game);
    case 'streamLost':
      return { ...model, streamed: null };
    case 'read':
      return event.shownBefore === model.game ? show(model, event.game) : showIfNewer(model, event.game);
    case 'readFailed':
      // A remark would be stale by the time that the connection is back.
      return {
        ...model,
        transient: event.transient,
        setback: typeof model.setback === 'string' ? null : model.setback,
      };
    case 'gone':
      return { ...model, pending: null, queue: [], isGone: true };
  }
}

/** Whether the game shown is the one that the stream sent last. */
export function isInSync({ game, streamed }: GameModel): boolean {
  return isSame(game, streamed);
}

export function pendingCell({ pending }: GameModel): Cell | null {
  return pending?.change.kind === 'move' ? pending.change.cell : null;
}

export function unconfirmedCells({ pending, queue }: GameModel): Cell[] {
  return [pending, ...queue].flatMap((order) => (order?.change.kind === 'move' ? [order.change.cell] : []));
}

/** Whether a move can be taken now. At one screen it may wait for earlier moves, since the next player is ready. */
export function mayMove({ game, pending, queue }: GameModel): boolean {
  if (!pending || isAboutAnOffer(pending.change.kind)) return true;
  return game?.opponent === 'local' && [pending, ...queue].every(({ change }) => change.kind === 'move');
}

/** The unconfirmed offer, or acceptance of one, that a move has just replaced. */
export function overtakenOffer(before: GameModel, after: GameModel): 'draw' | 'takeback' | null {
  const kind = before.pending?.change.kind;
  const isReplaced =
    after.pending?.change.kind === 'move' && before.queue.every(({ change }) => change.kind !== 'move');
  return isReplaced && (kind === 'draw' || kind === 'takeback') ? kind : null;
}

function withOrder(model: GameModel, order: Order): GameModel {
  const { pending, queue } = model;
  const { kind } = order.change;
  // Nothing but another offer waits for a slow offer, since a clock may be running.
  if (!pending || (isAboutAnOffer(pending.change.kind) && !isAboutAnOffer(kind))) {
    return { ...model, pending: { ...order, transient: null }, queue: [] };
  }
  // A second press of the same control means the same change, but each undo means one more move.
  const isRepeat = [pending, ...queue].some(({ change }) => JSON.stringify(change) === JSON.stringify(order.change));
  if ((isRepeat && kind !== 'undo') || (kind === 'move' && !mayMove(model))) return model;
  return { ...model, queue: [...queue, order] };
}

/** Ends the pending change, and starts the next. A move or an undo applies to what the changes before it have left. */
function sendNext(model: GameModel): GameModel {
  const next = model.queue.at(0);
  if (!next || !model.game) return { ...model, pending: null };
  const version = ['move', 'undo'].includes(next.change.kind) ? model.game.version : next.version;
  return { ...model, pending: { ...next, version, transient: null }, queue: model.queue.slice(1) };
}

/** Reports the pending change as not made. Of those behind it, only a resignation does not depend on it. */
function fail(model: GameModel, refusal: InarowError | null): GameModel {
  if (!model.pending) return model;
  const queue = model.queue.filter(({ change }) => change.kind === 'resign');
  return sendNext({ ...model, queue, setback: { change: model.pending.change, refusal } });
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
  const previous = before && { game: before, change: pending?.change ?? null };
  const hasMoved = before !== null && positionOf(before) !== positionOf(game);
  const shown = { ...model, game, previous, transient: null, setback: hasMoved ? null : model.setback };
  // A change stays pending if only an offer changed, since the server still accepts a move then.
  if (!pending || !hasMoved) return shown;
  if (isMade(pending.change, before, game)) return sendNext(shown);
  // A move must not stay drawn on a board that it was not meant for. Other changes wait for their response.
  return pending.change.kind === 'move' ? fail(shown, null) : shown;
}

function positionOf({ moves, turn, taken }: Game): string {
  return JSON.stringify([moves, turn, taken]);
}

/** Whether the game shows that a change was made, so that its response need not be awaited. */
function isMade(change: Change, before: Game, after: Game): boolean {
  if (change.kind === 'move') return isSameCell(change.cell, after.moves.at(before.moves.length));
  if (change.kind === 'choose') return after.taken.at(before.taken.length) === change.take;
  if (change.kind === 'undo') return after.moves.length < before.moves.length;
  return change.kind === 'resign' && after.outcome?.reason === 'resignation';
}
