import { ROOT, type System } from './swagger-ui.js';

/* Adds to an answer what its text does not show: a game's board, a picture, or the page of an error. */

interface ResponseBodyProps {
  content: unknown;
  contentType?: string;
  url: string;
}

interface Game {
  id: string;
  version: number;
  status: 'C' | 'Q' | '*' | '#';
  turn: '*' | '#' | null;
  board: string[];
  moves: unknown[];
  choices: string[];
}

const SIDES = { '*': '* (crosses)', '#': '# (circles)' };

function statusInWords({ status, turn, choices }: Game): string {
  if (status !== 'C') return status === 'Q' ? 'It is a draw.' : `${SIDES[status]} won.`;
  if (turn === null) return 'The game waits for a guest.';
  return `${SIDES[turn]} to ${choices.length > 0 ? 'choose a colour' : 'move'}.`;
}

function extrasFor({ content, contentType = '', url }: ResponseBodyProps, { React: { createElement: h } }: System) {
  if (typeof content !== 'string' || !contentType.includes('json')) return null;
  const answer = JSON.parse(content) as Partial<Game> & { type?: string; code?: string };
  if (answer.type !== undefined) {
    const link = h(
      'a',
      { href: new URL(answer.type, url).href, target: '_blank' },
      `What ${String(answer.code)} means`,
    );
    return h('p', { className: 'problem-link' }, link);
  }
  if (answer.version === undefined || !answer.board) return null;
  const game = answer as Game;
  // The version is there only to keep the browser from showing an earlier picture.
  const src = `${ROOT}/v1/games/${game.id}/board.svg?coordinates=true&ply=${game.moves.length}&version=${game.version}`;
  const picture = h('img', { src, alt: `The board: ${game.board.join(' / ')}` });
  return h('figure', { className: 'board' }, picture, h('figcaption', null, statusInWords(game)));
}

export const explainAnswers = {
  wrapComponents: {
    responseBody: (original: unknown, system: System) => (props: ResponseBodyProps) => {
      const { createElement: h, Fragment } = system.React;
      if (props.contentType?.includes('svg') && typeof props.content === 'string') {
        const src = `data:image/svg+xml,${encodeURIComponent(props.content)}`;
        return h('figure', { className: 'board' }, h('img', { src, alt: 'The board' }));
      }
      return h(Fragment, null, extrasFor(props, system), h(original, props));
    },
  },
};
