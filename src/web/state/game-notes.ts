import type { Game } from '../../client/index.js';
import type { GameModel } from '../model/game-model.js';
import { noteResult } from './ladder.js';
import { noteLocalGame } from './local-games.js';
import { noteOwnGame } from './own-games.js';
import { ownMark } from './seats.js';
import { noteUnsent } from './unsent.js';

/** Updates what outlasts a game's screen: the lists of games, the unconfirmed change and the ladder. */
export function noteChange(id: string, before: GameModel, { game, pending, isGone }: GameModel): void {
  if (game !== before.game || isGone) listGame(id, isGone ? null : game);
  if (game && pending !== before.pending) noteUnsent(game, pending);
  if (game && before.pending?.change.kind === 'move' && !pending) noteResult(game);
}

/** Brings the page's lists of games up to date. Null means that the game is gone. */
export function listGame(id: string, game: Game | null): void {
  if (game && !ownMark(game)) return;
  if (game?.opponent !== 'online') noteLocalGame(id, game);
  if (!game || game.opponent === 'online') noteOwnGame(id, game);
}
