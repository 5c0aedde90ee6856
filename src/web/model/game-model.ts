import type { Cell, Game, InarowError, Take } from '../../client/index.js';
import type { Trouble } from './retry.js';

/*
 * What the page knows of one game: what the server said, and what is on its way there.
 *
 * Answers and events come late, twice or never, so of two games the higher version wins. But a server that is
 * restored from a backup goes back in time. So the last word belongs to a reading that was asked for after
 * everything else was heard, and the game is read whenever the stream does not bear out what is shown.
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
  /** The change that is on its way, and why its last try failed. */
  pending: { change: Change; trouble: Trouble | null } | null;
  /** Why the last change was refused. */
  refusal: InarowError | null;
  /** Why the last reading failed, if nothing has been heard since. */
  trouble: Trouble | null;
  /** The server has no such game. */
  isGone: boolean;
}

export type News =
  | { type: 'sent'; change: Change }
  | { type: 'delayed'; trouble: Trouble }
  | { type: 'answered'; game: Game }
  | { type: 'refused'; refusal: InarowError }
  | { type: 'learned'; game: Game }
  | { type: 'streamed'; game: Game }
  | { type: 'streamLost' }
  /** `shownBefore` is the model's game at the moment when the reading was asked for. */
  | { type: 'read'; game: Game; shownBefore: Game | null }
  | { type: 'readFailed'; trouble: Trouble }
  | { type: 'gone' };

export function modelOf(game: Game | null): GameModel {
  return { game, streamed: null, pending: null, refusal: null, trouble: null, isGone: false };
}

export function update(model: GameModel, news: News): GameModel {
  switch (news.type) {
    case 'sent':
      return { ...model, pending: { change: news.change, trouble: null }, refusal: null };
    case 'delayed':
      return { ...model, pending: model.pending && { ...model.pending, trouble: news.trouble } };
    case 'answered':
      return showIfNewer({ ...model, pending: null }, news.game);
    case 'refused':
      return { ...model, pending: null, refusal: news.refusal };
    case 'learned':
      return showIfNewer(model, news.game);
    case 'streamed':
      return showIfNewer({ ...model, streamed: news.game }, news.game);
    case 'streamLost':
      return { ...model, streamed: null };
    case 'read':
      return news.shownBefore === model.game ? show(model, news.game) : showIfNewer(model, news.game);
    case 'readFailed':
      return { ...model, trouble: news.trouble };
    case 'gone':
      return { ...model, pending: null, isGone: true };
  }
}

/** Whether the stream bears out the game that is shown. */
export function isInStep({ game, streamed }: GameModel): boolean {
  return isSame(game, streamed);
}

/** One change at a time, so that a double click is one. But a slow offer must not hold up a move while a clock runs. */
export function maySend({ game, pending }: GameModel, kind: Change['kind']): boolean {
  if (!game || !pending) return game !== null;
  return isAboutAnOffer(pending.change.kind) && !isAboutAnOffer(kind);
}

function isAboutAnOffer(kind: Change['kind']): boolean {
  return ['draw', 'takeback', 'dismissDraw', 'dismissTakeback'].includes(kind);
}

/** A restored server uses its version numbers again, but not at the same times. */
function isSame(one: Game | null, other: Game | null): boolean {
  return one !== null && one.version === other?.version && one.updatedAt === other.updatedAt;
}

function showIfNewer(model: GameModel, game: Game): GameModel {
  return show(model, model.game && model.game.version >= game.version ? model.game : game);
}

function show(model: GameModel, game: Game): GameModel {
  const { game: before, pending } = model;
  if (isSame(before, game)) return { ...model, trouble: null };
  const isStillOpen = pending && before && !isOvertaken(pending.change, before, game);
  return { ...model, game, trouble: null, pending: isStillOpen ? pending : null };
}

/** Whether a change has been made, or no longer can be, so that its own answer need not be awaited. */
function isOvertaken({ kind }: Change, before: Game, after: Game): boolean {
  if (kind === 'resign') return after.status !== 'C';
  if (kind !== 'move' && kind !== 'choose') return true;
  // The server still accepts these when only an offer has come or gone.
  const positionOf = ({ moves, turn, taken }: Game) => JSON.stringify([moves, turn, taken]);
  return positionOf(before) !== positionOf(after);
}
