import type { Cell, VariantName } from '../client/index.js';
import { Board, type Scene } from './board.js';
import { drawClock, drawControls } from './controls.js';
import { byId, fieldOf, onClick, onSubmit, setShown } from './dom.js';
import { asPlayer, lastName, playerWithId, seatIn } from './identity.js';
import { runLobby } from './lobby.js';
import { drawMoves } from './move-list.js';
import { api } from './server.js';
import { Session } from './session.js';
import { Setup } from './setup.js';

const CLOCK_TICK_MS = 200;
/** From this many rows or columns, a phone's cells are smaller than a fingertip. */
const ZOOM_FROM_SIDE = 12;

const session = new Session(draw);
const setup = new Setup(draw);
const board = new Board((cell) => void playCell(cell));

function draw(): void {
  // The address names the game, so that a reload or a shared link brings it back.
  const hash = session.id === null ? '' : `#${session.id}`;
  if (location.hash !== hash) history.pushState(null, '', location.pathname + location.search + hash);

  const shown = scene();
  board.draw(shown);
  setShown('zoom', Math.max(shown.board.length, shown.board[0].length) >= ZOOM_FROM_SIDE);
  drawControls(session);
  drawMoves(session.game);
}

function mayMove(): boolean {
  const { game, id, waitingFor } = session;
  if (waitingFor === 'game') return false;
  if (!game) return id === null;
  return game.turn !== null && seatIn(game)?.mark === game.turn;
}

function scene(): Scene {
  const { game, hint, pendingMove } = session;
  const { rows, cols } = setup.size;
  const blank = {
    board: Array<string>(rows).fill('.'.repeat(cols)),
    origin: 1,
    moves: [],
    nextToVanish: [],
    outcome: null,
  };
  const pending = pendingMove && game?.turn ? { ...pendingMove, mark: game.turn } : null;
  return { ...(game ?? blank), mayMove: mayMove(), pending, hint };
}

async function startGame(): Promise<boolean> {
  if (!setup.form.reportValidity()) return false;
  const { settings, name } = setup;
  return session.start((options) =>
    settings.opponent === 'online'
      ? asPlayer(name, (client) => client.createGame(settings, options))
      : api().createGame(settings, options),
  );
}

/** On the blank board, a click starts the game as well. */
async function playCell(cell: Cell): Promise<void> {
  if (!mayMove()) return;
  const { game } = session;
  if (game && game.board[cell.row - game.origin][cell.col - game.origin] !== '.')
    return session.say('That cell is taken.');
  if (game) return session.move(cell);
  if ((await startGame()) && mayMove() && scene().moves.length === 0) await session.move(cell);
}

function goToBoard(hasStarted = true): void {
  if (!hasStarted) return;
  board.focus();
  scrollTo({ top: 0 });
}

function openLinkedGame(): void {
  session.open(location.hash.slice(1) || null);
}

onSubmit(setup.form, () => startGame().then(goToBoard));
onClick('hint', async () => (session.game ?? (await startGame())) && session.askForHint());
onClick('undo', () => session.change((client, id, options) => client.undo(id, options)));
onClick('resign', () => session.change((client, id, options) => client.resign(id, options)).then(() => board.focus()));
onClick('cancel', () => session.cancel());
onClick('again', async () => {
  const { game } = session;
  if (game && !seatIn(game)) session.open(game.rematchId);
  else await session.change((client, id, options) => client.rematch(id, options));
  goToBoard();
});
onClick('zoom', () => {
  const isZoomed = byId('viewport', HTMLElement).classList.toggle('zoomed');
  byId('zoom', HTMLElement).setAttribute('aria-pressed', String(isZoomed));
  document.querySelector('.last-move')?.scrollIntoView({ block: 'nearest', inline: 'center' });
});
onClick('copy', async () => {
  byId('link', HTMLInputElement).select();
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    // Browsers offer the clipboard only to secure pages.
    session.say('The link is selected: copy it from there.');
  }
});

const joinForm = byId('join', HTMLFormElement);
fieldOf(joinForm, 'name').value = lastName();
onSubmit(joinForm, async () => {
  const { game } = session;
  const name = playerWithId(game?.reservedFor)?.name ?? fieldOf(joinForm, 'name').value.trim();
  if (game) goToBoard(await session.start((options) => asPlayer(name, (client) => client.join(game.id, options))));
});

const recordForm = byId('record', HTMLFormElement);
async function openRecord(record: string | Blob): Promise<void> {
  const variant = fieldOf(recordForm, 'variant').value as VariantName | 'custom';
  const rules = variant === 'custom' ? setup.customRules : { variant };
  goToBoard(await session.start((options) => api().importGame(record, rules, options)));
  fieldOf(recordForm, 'file').value = '';
}
onSubmit(recordForm, () => openRecord(fieldOf(recordForm, 'text').value));
fieldOf(recordForm, 'file').addEventListener('change', () => {
  const file = fieldOf(recordForm, 'file').files?.[0];
  if (file) void openRecord(file);
});

addEventListener('popstate', () => {
  openLinkedGame();
  scrollTo({ top: 0 });
});
document.addEventListener('visibilitychange', () => session.follow());
setInterval(() => drawClock(session.game), CLOCK_TICK_MS);
openLinkedGame();
draw();
void runLobby();
