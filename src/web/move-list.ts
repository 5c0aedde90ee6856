import type { Game } from '../client/index.js';
import { byId, create, setShown, setText } from './dom.js';
import { api, BASE_URL } from './server.js';
import { describeMove, MARK_NAMES } from './words.js';

let drawn: Game | null = null;

/** Lists the moves, and tells a screen reader of those that are new. */
export function drawMoves(game: Game | null): void {
  if (game === drawn) return;
  const known = drawn && drawn.id === game?.id ? drawn.moves.length : null;
  drawn = game;
  setShown('history', game !== null && game.moves.length > 0);
  if (!game) return;

  const list = byId('moves', HTMLElement);
  list.replaceChildren(
    ...game.moves.map(({ mark, row, col }) => {
      const name = MARK_NAMES[mark];
      return create(
        'li',
        {},
        create('span', { class: `mark ${name}`, role: 'img', 'aria-label': name }),
        `${row}, ${col}`,
      );
    }),
  );
  list.scrollTop = list.scrollHeight;

  const fresh = game.moves.slice(known ?? -1).map((move) => describeMove(game, move));
  setText('announcer', game.moves.length < (known ?? 0) ? 'The move was taken back.' : fresh.join(' '));

  byId('save-svg', HTMLAnchorElement).href = api().boardSvgUrl(game.id);
  for (const format of ['psq', 'pos']) {
    byId(`save-${format}`, HTMLAnchorElement).href = `${BASE_URL}v1/games/${game.id}/record?format=${format}`;
  }
  setShown('save-records', game.rules.maxMarks === null);
}
