import type { Game } from '../client/index.js';
import { byId, setEnabled, setShown, setText } from './dom.js';
import { playerWithId, seatIn } from './identity.js';
import { serverNow } from './server.js';
import type { Session } from './session.js';
import { describeDuration, describeHint, describeStatus, describeTerms, MARK_NAMES, sideName } from './words.js';

const URGENT_SECONDS = 5;

/** Everything around the board: whose turn it is, the result, and the buttons that apply. */
export function drawControls({ game, hint, waitingFor, pendingMove, notice }: Session): void {
  const idle = waitingFor === 'game' ? 'Starting…' : 'Pick a cell to start';
  const status = game ? describeStatus(game, pendingMove !== null) : idle;
  setText('status', status);
  document.title = game ? `${status} · Inarow` : 'Inarow';
  setText('terms', game ? describeTerms(game) : '');
  setText('notice', notice);
  setText('advice', hint ? describeHint(hint) : waitingFor === 'hint' ? 'Looking for the best move…' : '');

  setText('cross-name', game ? sideName(game, '*') : 'Crosses');
  setText('circle-name', game ? sideName(game, '#') : 'Circles');
  const toMove = pendingMove && game?.opponent === 'computer' ? '#' : game?.turn;
  byId('sides', HTMLElement).dataset.turn = toMove ? MARK_NAMES[toMove] : '';

  drawButtons(game, waitingFor === 'game');
  drawClock(game);
}

export function drawClock(game: Game | null): void {
  setShown('clock', Boolean(game?.deadline));
  if (!game?.deadline) return;
  const left = Math.ceil((Date.parse(game.deadline) - serverNow()) / 1000);
  const seconds = Math.max(0, Math.min(left, game.moveSeconds ?? left));
  setText('clock', describeDuration(seconds));
  byId('clock', HTMLElement).classList.toggle('urgent', seconds <= URGENT_SECONDS);
}

function drawButtons(game: Game | null, isBusy: boolean): void {
  const isSeated = game !== null && seatIn(game) !== null;
  const isOnline = game?.opponent === 'online';
  const isRunning = Boolean(game?.turn);
  const isOver = game !== null && game.status !== 'C';
  const isWaiting = isOnline && !isRunning && !isOver;
  const button = (id: string, isShown: boolean, isEnabled = true) => {
    setShown(id, isShown);
    setEnabled(byId(id, HTMLElement), isEnabled && !isBusy);
  };

  button('hint', !isOnline && !isOver, game === null || isRunning);
  button('undo', !isOnline, isSeated && canUndo(game));
  button('resign', !isOver && !isWaiting && (isSeated || !game), isRunning);
  button('again', isOver && (isSeated || game.rematchId !== null));
  setText('again', !game?.rematchId ? 'Play again' : isSeated ? 'Play the rematch' : 'Watch the rematch');

  setShown('invite', isWaiting && isSeated);
  setShown(
    'join',
    isWaiting && !isSeated && (game.reservedFor === null || playerWithId(game.reservedFor) !== undefined),
  );
  const link = byId('link', HTMLInputElement);
  if (link.value !== location.href) link.value = location.href;
}

function canUndo({ moves, opponent, outcome, rematchId }: Game): boolean {
  const hasOwnMove = moves.some(({ mark }) => mark === '*' || opponent === 'local');
  return hasOwnMove && rematchId === null && outcome?.reason !== 'resignation';
}
