import type { GameSummary } from '../client/index.js';
import { byId, create, setText } from './dom.js';
import { api } from './server.js';
import { describeTerms, sideName } from './words.js';

const REFRESH_MS = 3000;

/** Keeps the list of open games current while the page is in view. */
export async function runLobby(): Promise<never> {
  let shown: string | null = null;
  for (;;) {
    if (!document.hidden) {
      const page = await api()
        .lobby()
        .catch(() => null);
      const games = page?.items ?? [];
      const ids = games.map(({ id }) => id).join();
      // Redrawing an unchanged list would take the keyboard's focus off it.
      if (ids !== shown) byId('lobby', HTMLElement).replaceChildren(...games.map(entryFor));
      shown = ids;
      const whyEmpty = page
        ? 'Nobody is waiting. Start an online game, and it shows here.'
        : 'The lobby cannot be reached.';
      setText('lobby-note', games.length > 0 ? '' : whyEmpty);
    }
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  }
}

function entryFor(game: GameSummary): HTMLElement {
  const terms = create('span', { class: 'note' }, describeTerms(game));
  return create('li', {}, create('a', { href: `#${game.id}` }, create('bdi', {}, sideName(game, '*')), terms));
}
