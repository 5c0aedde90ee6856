import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Game, Review } from '../../client/index.js';
import { figureOf, hasStones } from '../model/scene.js';
import { go } from '../state/router.js';
import { api, BASE_URL } from '../state/server.js';
import { shortPlaceOf } from '../words/board.js';
import { isMarked, VERDICTS } from '../words/review.js';
import { Card, MarkIcon } from './text.js';

/** The format `columns` has one digit for each move. */
const MOST_DIGIT_COLUMNS = 9;

/** Shows the position after `ply` moves. With `isStep`, replaces the browser's history entry instead of adding one. */
export function lookBack(game: Game, ply: number, { isStep = false } = {}): void {
  go({ screen: 'lookBack', gameId: game.id, ply }, { replace: isStep });
  // On a phone, the lists of moves are far below the board that they change.
  if (isStep) document.getElementById('table')?.scrollIntoView({ block: 'nearest' });
}

interface MoveListProps {
  game: Game;
  /** The move being viewed, when stepping through the game. */
  ply?: number;
  review?: Review | null;
}

export function MoveList({ game, ply, review }: MoveListProps) {
  const list = useRef<HTMLOListElement>(null);
  const tabStop = Math.max(1, ply ?? game.moves.length);
  useLayoutEffect(() => {
    const [box, item] = [list.current, list.current?.children.item(tabStop - 1)];
    if (!box || !(item instanceof HTMLElement)) return;
    // Scroll no further than needed, or a move that was just clicked would slide away.
    const lowest = item.offsetTop + item.offsetHeight - box.clientHeight;
    box.scrollTop = Math.max(lowest, Math.min(item.offsetTop, box.scrollTop));
    if (box.contains(document.activeElement)) item.querySelector('button')?.focus({ preventScroll: true });
  }, [tabStop]);

  return (
    <Card
      title="Moves"
      tools={!hasStones(game) && <span class="note">{game.rules.gravity ? 'Columns' : 'Row, then column'}</span>}
    >
      <ol id="moves" ref={list} aria-label="Moves">
        {game.moves.map((move, index) => {
          const judged = review?.moves.at(index);
          return (
            <li>
              <button
                type="button"
                tabIndex={index + 1 === tabStop ? 0 : -1}
                aria-current={index + 1 === ply && 'step'}
                onClick={() => lookBack(game, index + 1, { isStep: ply !== undefined })}
              >
                <span class="number">{index + 1}</span>
                <MarkIcon figure={figureOf(game, move.mark)} />
                {shortPlaceOf(game, move)}
                {judged && isMarked(judged) && (
                  <b class={judged.verdict} role="img" aria-label={VERDICTS[judged.verdict].name}>
                    {VERDICTS[judged.verdict].sign}
                  </b>
                )}
              </button>
            </li>
          );
        })}
      </ol>
      <SaveLinks game={game} ply={ply} />
    </Card>
  );
}

function SaveLinks({ game, ply }: { game: Game; ply?: number }) {
  const record = (format: string, extension = format) => ({
    href: `${BASE_URL}v1/games/${game.id}/record?format=${format}`,
    download: `game.${extension}`,
  });
  const picture = { href: api().boardSvgUrl(game.id, { ply }), download: 'game.svg' };
  return (
    <details id="save">
      <summary>Save</summary>
      <p>
        Save as <a {...record('sgf')}>SGF</a>, which keeps the rules, the moves and the result, or as{' '}
        <a {...picture}>a picture</a>. A saved game opens for two at one screen, without the computer, clocks or swap2.
      </p>
      {game.rules.gravity && game.rules.cols <= MOST_DIGIT_COLUMNS && (
        <p>
          For other programs, <a {...record('columns', 'txt')}>a line of digits</a> keeps only the columns.
        </p>
      )}
      {game.rules.maxMarks === null && !game.rules.gravity && (
        <p>
          For other programs, <a {...record('psq')}>psq</a> keeps the moves, the board's size and the rules of standard
          gomoku, renju or caro, and <a {...record('pos')}>pos</a> only the moves.
        </p>
      )}
    </details>
  );
}
