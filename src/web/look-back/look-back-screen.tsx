import { useLayoutEffect } from 'preact/hooks';
import type { Game } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { markAfter, pastScene } from '../model/scene.js';
import { Board, useZoom } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { Heading } from '../parts/heading.js';
import { Loading } from '../parts/loading.js';
import { lookBack, MoveList } from '../parts/move-list.js';
import { Notice, Sentence } from '../parts/text.js';
import { useKeyDown, useModel, useTitle } from '../state/hooks.js';
import { go } from '../state/router.js';
import { hasLost, needsPlayer } from '../state/seats.js';
import { useTask } from '../state/task.js';
import { shortPlaceOf } from '../words/board.js';
import { describeMove } from '../words/game.js';
import { describeSetback } from '../words/refusals.js';
import { describeJudged, isMarked } from '../words/review.js';
import { ReviewCard, useReview } from './review.js';
import { TryAgain } from './try-again.js';

const LONGEST_LINE_SHOWN = 7;

interface Place {
  ply: number;
  /** Whether to go on to the move at which the game turned, once the review has found it. */
  goesToTurningPoint?: boolean;
}

export function LookBackScreen({ live, ply, goesToTurningPoint }: Place & { live: LiveGame }) {
  const model = useModel(live);
  const { game } = model;
  const notice = describeSetback({ ...model, setback: typeof model.setback === 'string' ? null : model.setback });
  if (!game) return <Loading />;
  return (
    <LookBack
      game={game}
      ply={Math.min(ply, game.moves.length)}
      goesToTurningPoint={goesToTurningPoint}
      notice={notice}
    />
  );
}

function LookBack({ game, ply, goesToTurningPoint, notice }: Place & { game: Game; notice: string }) {
  const { isZoomed, zoomButton } = useZoom(game);
  const reviewing = useReview(game);
  const task = useTask();
  const status = ply === 0 ? 'Before the first move' : `Move ${ply} of ${game.moves.length}`;
  const isAwaited = game.opponent === 'online' && needsPlayer(game);
  useTitle(isAwaited ? 'Your turn' : status);

  const judged = reviewing.review?.moves.find((move) => move.ply === ply);
  const marked = judged && isMarked(judged) ? judged : null;
  const turningPoint = reviewing.review?.turningPoint;
  useLayoutEffect(() => {
    if (goesToTurningPoint && turningPoint) lookBack(game, turningPoint, { isStep: true });
  }, [turningPoint]);
  const isDecided =
    ply === game.moves.length && ['line', 'boardFull', 'moveLimit'].includes(game.outcome?.reason ?? '');
  // No engine help in a running online game, since that would be cheating.
  const mayTry = game.opponent !== 'online' || game.status !== 'C';
  const line = marked?.line.slice(0, LONGEST_LINE_SHOWN).map((cell) => shortPlaceOf(game, cell)) ?? [];
  return (
    <>
      <section id="play" aria-label="The game">
        <Heading status={status} look={game} game={game} active={isDecided ? null : markAfter(game, ply)} />
        <Board
          scene={{ ...pastScene(game, ply), best: marked?.best ?? null }}
          isZoomed={isZoomed}
          isLost={hasLost(game)}
        />
        <div id="actions">
          <Steps game={game} ply={ply} />
          {zoomButton}
        </div>
        <div id="messages">
          <p id="comment" aria-live="polite">
            {ply === turningPoint && <b>The game turned here. </b>}
            <Sentence text={judged ? describeJudged(game, judged) : ply > 0 ? describeMove(game, ply) : ''} />
            {line.length > 1 && <span class="note"> Best play: {line.join(' → ')}</span>}
          </p>
          <Notice id="notice" text={task.notice || notice} />
        </div>
      </section>
      <div class="column">
        <div class="fields">
          <Button class="wide" isPrimary={isAwaited} onPress={() => go({ screen: 'game', gameId: game.id })}>
            {isAwaited ? 'Your turn: back to the game' : 'Back to the game'}
          </Button>
          {mayTry && <TryAgain game={game} ply={ply} marked={marked} isDecided={isDecided} task={task} />}
        </div>
        <MoveList game={game} ply={ply} review={reviewing.review} />
        {mayTry && <ReviewCard game={game} ply={ply} {...reviewing} />}
      </div>
    </>
  );
}

/** The buttons that step through a game, and the keys that do the same. */
function Steps({ game, ply }: { game: Game; ply: number }) {
  const last = game.moves.length;
  const steps = [
    { label: 'To the start', key: 'Home', to: 0, path: 'M5 4v12M15 4l-6 6 6 6' },
    { label: 'One move back', key: 'ArrowLeft', to: Math.max(0, ply - 1), path: 'M13 4l-6 6 6 6' },
    { label: 'One move on', key: 'ArrowRight', to: Math.min(last, ply + 1), path: 'M7 4l6 6-6 6' },
    { label: 'To the end', key: 'End', to: last, path: 'M15 4v12M5 4l6 6-6 6' },
  ];
  useKeyDown((event) => {
    const step = steps.find(({ key }) => key === event.key);
    // Leave these keys to the board and to a select, which use them too, and with Alt or Meta to the browser.
    if (!step || event.target instanceof HTMLSelectElement || event.defaultPrevented || event.altKey || event.metaKey)
      return;
    event.preventDefault();
    lookBack(game, step.to, { isStep: true });
  });

  return (
    <>
      {steps.map(({ label, to, path }) => (
        <Button
          aria-label={label}
          isEnabled={to !== ply}
          repeats="always"
          onPress={() => lookBack(game, to, { isStep: true })}
        >
          <svg class="glyph" viewBox="0 0 20 20" aria-hidden="true">
            <path d={path} />
          </svg>
        </Button>
      ))}
    </>
  );
}
