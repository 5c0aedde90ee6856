import type { Cell, Game, InarowError, Take } from '../../client/index.js';
import type { TransientError } from './retry.js';
import { isSameCell } from './scene.js';

/*
 * A reducer for the page's state of one game: the server's last version, and the player's unconfirmed change.
 * There is at most one of those, so that nothing waits unseen and acts later.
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

/** A change that was not made. */
export interface Failure {
  change: Change;
  /** `tooEarly` if another was still unconfirmed, and null if the game went on before it arrived. */
  refusal: InarowError | 'tooEarly' | null;
}

export interface GameModel {
  /** The server's game, as far as the page knows. It is never edited here. */
  game: Game | null;
  /** The last game that the stream sent. Null while there is no stream. */
  streamed: Game | null;
  /** The change in flight, and why its last attempt failed. */
  pending: (Order & { transient: TransientError | null }) | null;
  /** Why the player's last action did nothing, until their next one or another's move. A string is the page's own. */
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
    setback: null,
    previous: null,
    transient: null,
    isGone: false,
  };
}

export function update(model: GameModel, event: ModelEvent): GameModel {
  switch (event.type) {
    case 'ordered':
      return withOrder(model, event.order);
    case 'remarked':
      return { ...model, setback: event.text };
    case 'delayed':
      return { ...model, pending: model.pending && { ...model.pending, transient: event.transient } };
    case 'answered':
      return { ...showIfNewer(model, event.game), pending: null };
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
      return { ...model, transient: event.transient };
    case 'gone':
      return { ...model, pending: null, isGone: true };
  }
}

/** Whether the game shown is the one that the stream sent last. */
export function isInSync({ game, streamed }: GameModel): boolean {
  return isSame(game, streamed);
}

export function pendingCell({ pending }: GameModel): Cell | null {
  return pending?.change.kind === 'move' ? pending.change.cell : null;
}

/** Whether a change would be sent now. Only another offer waits for a slow offer, since a clock may be running. */
export function accepts({ pending }: GameModel, kind: Change['kind']): boolean {
  return !pending || (isAboutAnOffer(pending.change.kind) && !isAboutAnOffer(kind));
}

/** Whether a change has just replaced an unconfirmed one, which can only have been about an offer. */
export function hasOvertakenOffer({ pending: before }: GameModel, { pending: after }: GameModel): boolean {
  return before !== null && after !== null && before.idempotencyKey !== after.idempotencyKey;
}

function withOrder(model: GameModel, order: Order): GameModel {
  return accepts(model, order.change.kind)
    ? { ...model, pending: { ...order, transient: null }, setback: null }
    : { ...model, setback: { change: order.change, refusal: 'tooEarly' } };
}

/** Reports the pending change as not made. */
function fail(model: GameModel, refusal: InarowError | null): GameModel {
  return model.pending ? { ...model, pending: null, setback: { change: model.pending.change, refusal } } : model;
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
  const shown = { ...model, game, previous, transient: null, setback: hasMoved && !pending ? null : model.setback };
  // A change stays pending if only an offer changed, since the server still accepts a move then.
  if (!pending || !hasMoved) return shown;
  if (isMade(pending.change, before, game)) return { ...shown, pending: null };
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
