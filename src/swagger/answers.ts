import { callerOf } from './caller.js';
import { GAMES, makeCurrent, useCurrentId } from './current-ids.js';
import { describeSeat, describeStatus, gamesIn, isGame, type Game } from './game.js';
import { ROOT, type System } from './swagger-ui.js';

/* Adds to an answer what its text does not show: a game's board and whose it is, a picture, or the page of an error. */

interface ResponseBodyProps {
  content: unknown;
  contentType?: string;
  url: string;
}

const KINDS = { computer: 'Game against the computer', local: 'Local game', online: 'Online game' };

type CreateElement = System['React']['createElement'];

function extrasFor({ content, contentType = '', url }: ResponseBodyProps, currentId: string | null, h: CreateElement) {
  if (typeof content !== 'string' || !contentType.includes('json')) return null;
  const answer = JSON.parse(content) as { type?: string; code?: string };
  if (answer.type !== undefined) {
    const link = h(
      'a',
      { href: new URL(answer.type, url).href, target: '_blank' },
      `What ${String(answer.code)} means`,
    );
    return h('p', { className: 'problem-link' }, link);
  }
  if (isGame(answer)) return h('div', null, pictureOf(answer, h), seatIn(answer, callerOf(url), currentId, h));
  const unfinished = gamesIn(answer).filter(({ status }) => status === 'C');
  return unfinished.map((game) => seatIn(game, callerOf(url), currentId, h));
}

function pictureOf(game: Game, h: CreateElement) {
  // The version is there only to keep the browser from showing an earlier picture.
  const query = `coordinates=true&ply=${game.moves?.length ?? ''}&version=${game.version}`;
  const picture = h('img', {
    src: `${ROOT}${GAMES}${game.id}/board.svg?${query}`,
    alt: `The board: ${game.board.join(' / ')}`,
  });
  return h('figure', { className: 'board' }, picture, h('figcaption', null, describeStatus(game)));
}

/** Says which side is the caller's, and whether the other calls go to this game. */
function seatIn(game: Game, playerId: string | null, currentId: string | null, h: CreateElement) {
  const { id, tournamentId, opponent, turn, status } = game;
  const kind = tournamentId ? 'Tournament game' : status === 'C' && turn === null ? 'Waiting game' : KINDS[opponent];
  const use =
    id === currentId
      ? 'The other calls go to this game.'
      : h('button', { className: 'btn', onClick: () => makeCurrent(GAMES, id) }, 'Use this game in the other calls');
  return h(
    'p',
    { key: id, className: 'seat' },
    `${kind} `,
    h('code', null, id),
    `. ${describeSeat(game, playerId)} `,
    use,
  );
}

export const explainAnswers = {
  wrapComponents: {
    responseBody: (original: unknown, system: System) => (props: ResponseBodyProps) => {
      const { createElement: h, Fragment } = system.React;
      const currentId = useCurrentId(GAMES, system);
      if (props.contentType?.includes('svg') && typeof props.content === 'string') {
        const src = `data:image/svg+xml,${encodeURIComponent(props.content)}`;
        return h('figure', { className: 'board' }, h('img', { src, alt: 'The board' }));
      }
      return h(Fragment, null, extrasFor(props, currentId, h), h(original, props));
    },
  },
};
