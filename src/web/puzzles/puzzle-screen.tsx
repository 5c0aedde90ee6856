import { useRef, useState } from 'preact/hooks';
import type { Cell, Game, Puzzle } from '../../client/index.js';
import { liveScene } from '../model/scene.js';
import { Board, focusBoard, useZoom } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { ShareLink } from '../parts/fields.js';
import { Heading } from '../parts/heading.js';
import { Card, Notice } from '../parts/text.js';
import { useQuery, useTask, useTitle } from '../state/hooks.js';
import { hrefOf, type PuzzleAddress } from '../state/router.js';
import { placeOf, whyUnplayable } from '../words/board.js';
import { figureSide } from '../words/game.js';
import { counted, describeTerms } from '../words/terms.js';
import { attempt, loadPuzzle, TIMEOUT_MS, todaysPuzzle, type Attempt } from './attempts.js';
import { PuzzleForm } from './puzzle-form.js';

export function PuzzleScreen({ address: given }: { address?: PuzzleAddress }) {
  // Fixed once, so that a puzzle in progress stays at midnight.
  const [address] = useState(given ?? todaysPuzzle);
  const { data, refusal, notice } = useQuery('puzzle', ({ signal }) => loadPuzzle(address, signal), {
    timeoutMs: TIMEOUT_MS,
  });
  const title = given ? 'Puzzle' : 'Today’s puzzle';
  useTitle(title);
  return (
    <>
      {data ? (
        <Solver {...data} />
      ) : (
        <div class="column">
          <p id="status" role="status">
            {refusal ? 'There is no puzzle at this link' : 'Loading…'}
          </p>
          <Notice id="notice" text={refusal ? '' : notice} />
        </div>
      )}
      <div class="column">
        {data && (
          <Card id="puzzle" title={title} tools={given && <a href={hrefOf({ screen: 'puzzles' })}>Today’s</a>}>
            <p class="note">{describeTerms(data.start)}</p>
            <ShareLink label="A link to this puzzle" href={hrefOf({ screen: 'puzzles', puzzle: address })} />
          </Card>
        )}
        <PuzzleForm last={address} />
      </div>
    </>
  );
}

function Solver({ puzzle, start }: { puzzle: Puzzle; start: Game }) {
  const beginning: Attempt = { game: start, isRight: true, best: puzzle.solution[0] };
  /** The position after the last right move and its reply. */
  const [reached, setReached] = useState(beginning);
  const [wrong, setWrong] = useState<Attempt | null>(null);
  const [isHinted, setHinted] = useState(false);
  const [remark, setRemark] = useState('');
  const tried = useRef<Cell | null>(null);
  const { isZoomed, zoomButton } = useZoom(start);
  const task = useTask();

  const { game } = wrong ?? reached;
  const isSolved = game.status === '*';
  const isOpen = !wrong && !isSolved && !task.isBusy;
  function show(next: Attempt | null, from = reached) {
    setReached(next?.isRight ? next : from);
    setWrong(next?.isRight ? null : next);
    setHinted(false);
    setRemark('');
  }

  function play(cell: Cell) {
    if (task.isBusy || isSolved) return;
    const reason = wrong ? 'Press “Try again” first.' : whyUnplayable(game, cell);
    setRemark(reason);
    if (reason) return;
    tried.current = cell;
    task.run((options) => attempt(puzzle, game, cell, options), show, TIMEOUT_MS);
  }

  function goBack(to: Attempt) {
    show(null, to);
    focusBoard();
  }

  const goal = `${figureSide(start, '*')} to win in ${counted(puzzle.winIn, 'move')}`;
  const progress = game === start ? goal : 'Right. Go on';
  const status = task.isBusy ? 'The computer is thinking…' : isSolved ? 'Solved!' : wrong ? 'That is not it' : progress;
  const best = isHinted && isOpen ? reached.best : null;
  return (
    <section id="play" aria-label="The puzzle">
      <Heading status={status} look={start} game={null} active={game.turn} />
      <Board
        scene={{ ...liveScene(game, task.isBusy ? tried.current : null), best }}
        isZoomed={isZoomed}
        isOpen={isOpen}
        onPress={play}
      />
      <div id="actions">
        <Button isPrimary={wrong !== null} isEnabled={wrong !== null} onPress={() => goBack(reached)}>
          Try again
        </Button>
        <Button isEnabled={isOpen} onPress={() => setHinted(true)}>
          Hint
        </Button>
        <Button isEnabled={game !== start && !task.isBusy} onPress={() => goBack(beginning)}>
          Restart
        </Button>
        {zoomButton}
      </div>
      <div id="messages">
        <Notice id="notice" text={task.notice || remark} />
        <p id="comment" aria-live="polite">
          {best ? `Play ${placeOf(game, best)}.` : describeReply(wrong ?? reached, start)}
        </p>
      </div>
    </section>
  );
}

function describeReply({ game, isRight }: Attempt, start: Game): string {
  if (game === start || game.status === '*') return '';
  if (!game.reply) return 'That ends the game without a win.';
  const reply = `The computer answers ${placeOf(game, game.reply)}`;
  if (isRight) return `${reply}.`;
  return game.status === '#' ? `${reply}, and wins.` : `${reply}, and no forced win is found after that.`;
}
