import type { GameSummary } from '../client/index.js';
import { byId, create, setShown, setText } from './dom.js';
import { ownGames, seatIn } from './identity.js';
import { api } from './server.js';
import { describeTerms, sideName } from './words.js';

const REFRESH_MS = 3000;

/** Keeps the lists of open games and of one's own current, while the page is in view. */
export async function runLobby(): Promise<never> {
  for (;;) {
    if (!document.hidden) await refresh().catch(() => setText('lobby-note', 'The lobby cannot be reached.'));
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  }
}

async function refresh(): Promise<void> {
  const [lobby, own] = await Promise.all([api().lobby(), ownGames()]);
  const open = lobby.items.filter((game) => !seatIn(game));
  drawList('lobby', open, (game) => sideName(game, '*'));
  setText('lobby-note', open.length > 0 ? '' : 'Nobody else is waiting. Start an online game, and others see it here.');
  drawList('own-games', own, describeOwn);
  setShown('own', own.length > 0);
}

function describeOwn(game: GameSummary): string {
  if (game.turn === null) return 'Waiting for an opponent';
  const mark = seatIn(game)?.mark;
  return `${game.turn === mark ? 'Your turn against' : 'Waiting for'} ${sideName(game, mark === '*' ? '#' : '*')}`;
}

function drawList(id: string, games: GameSummary[], titleOf: (game: GameSummary) => string): void {
  const list = byId(id, HTMLElement);
  const contents = games.map((game) => game.id + String(game.version)).join();
  // Redrawing an unchanged list would take the keyboard's focus off it.
  if (list.dataset.contents === contents) return;
  list.dataset.contents = contents;
  list.replaceChildren(
    ...games.map((game) => {
      const terms = create('span', { class: 'note' }, describeTerms(game));
      return create('li', {}, create('a', { href: `#${game.id}` }, create('bdi', {}, titleOf(game)), terms));
    }),
  );
}
