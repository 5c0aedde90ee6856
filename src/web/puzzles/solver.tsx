import { useRef, useState } from 'preact/hooks';
import type { Cell } from '../../client/index.js';
import { isDeadEnd, movesToTry, type PuzzleState } from '../../client/puzzle-state.js';
import type { Look } from '../model/scene.js';
import { Board, focusBoard, useZoom } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { Heading } from '../parts/heading.js';
import { Notice } from '../parts/text.js';
import { useTask } from '../state/task.js';
import { placeOf, whyUnplayable } from '../words/board.js';
import { figureSide } from '../words/game.js';
import { TOO_EARLY } from '../words/refusals.js';
import { counted } from '../words/terms.js';
import { attempt, isRight, TIMEOUT_MS, type LoadedPuzzle } from './attempts.js';
import { saveProgress } from './progress.js';
import { goToNewPuzzle, LONGEST } from './puzzle-form.js';
import { puzzleScene } from './scene.js';

const STATUSES = { solved: 'Solved!', slower: 'That wins, but not in time', wrong: 'That is not it' };

export function Solver({ loaded, onSolved }: { loaded: LoadedPuzzle; onSolved: () => void }) {
  const { puzzle, start } = loaded;
  /** The state after the last right move and its reply. */
  const [reached, setReached] = useState(loaded.resumed);
  /** A move that was not right, and the state that "Try again" returns to. */
  const [miss, setMiss] = useState<{ state: PuzzleState; back: PuzzleState } | null>(null);
  const [isHinted, setHinted] = useState(false);
  const [remark, setRemark] = useState('');
  const tried = useRef<Cell | null>(null);
  const { isZoomed, zoomButton } = useZoom(start);
  const task = useTask();

  const state = miss?.state ?? reached;
  const isSolved = state.verdict === 'solved';
  const isOpen = !miss && !isSolved && !task.isBusy;
  const scene = puzzleScene(state, task.isBusy ? tried.current : null, isHinted && isOpen ? reached.hint : null);

  function play(cell: Cell) {
    if (isSolved) return;
    if (task.isBusy) return setRemark(TOO_EARLY);
    const reason = miss ? 'Press “Try again” first.' : whyUnplayable(scene, cell);
    setRemark(reason);
    if (reason) return;
    tried.current = cell;
    const moves = movesToTry(puzzle, reached, cell);
    task.run((options) => attempt(loaded, moves, options), show, TIMEOUT_MS);

    function show(next: PuzzleState) {
      setHinted(false);
      setRemark('');
      if (!isRight(next)) return setMiss({ state: next, back: isDeadEnd(reached, cell, next) ? start : reached });
      setReached(next);
      saveProgress(puzzle, moves, next.verdict === 'solved');
      if (next.verdict === 'solved') onSolved();
    }
  }

  function goBack(to: PuzzleState) {
    if (to === start) saveProgress(puzzle, [], false);
    setReached(to);
    setMiss(null);
    setHinted(false);
    setRemark('');
    focusBoard();
  }

  const goal = `${figureSide(scene, '*')} to win in ${counted(puzzle.winIn, 'move')}`;
  const progress = `Right. ${counted(state.movesLeft, 'move')} left`;
  const verdict = state.verdict === null ? goal : state.verdict === 'right' ? progress : STATUSES[state.verdict];
  const comment = scene.best ? `Play ${placeOf(scene, scene.best)}.` : describeReply(scene, state);
  const { variant, winIn } = puzzle;
  return (
    <section id="play" aria-label="The puzzle">
      <Heading
        status={task.isBusy ? 'The computer is thinking…' : verdict}
        look={scene}
        game={null}
        active={isSolved ? null : '*'}
      />
      <Board scene={scene} isZoomed={isZoomed} isOpen={isOpen} onPress={play} />
      <div id="actions">
        <Button
          isPrimary={miss !== null || isSolved}
          isEnabled={miss !== null || isSolved}
          onPress={() => (miss ? goBack(miss.back) : goToNewPuzzle(variant, winIn))}
        >
          {isSolved ? 'Next puzzle' : 'Try again'}
        </Button>
        {isSolved && winIn < LONGEST[variant] ? (
          <Button onPress={() => goToNewPuzzle(variant, winIn + 1)}>Longer</Button>
        ) : (
          <Button isEnabled={isOpen} onPress={() => setHinted(true)}>
            Hint
          </Button>
        )}
        <Button isEnabled={state !== start && !task.isBusy} onPress={() => goBack(start)}>
          Restart
        </Button>
        {zoomButton}
      </div>
      <div id="messages">
        <Notice id="notice" text={task.notice || remark} />
        {state !== start && !isSolved && (
          <p id="goal" class="note">
            {goal}, with {(miss?.back ?? reached).movesLeft} left.
          </p>
        )}
        <p id="comment" aria-live="polite">
          {comment}
        </p>
      </div>
    </section>
  );
}

function describeReply(look: Look, { verdict, reply, legal }: PuzzleState): string {
  if (verdict === null || verdict === 'solved') return '';
  if (!reply) return 'That ends the game without a win.';
  const answer = `The computer answers ${placeOf(look, reply)}`;
  if (verdict === 'right') return `${answer}.`;
  if (verdict === 'slower') return `${answer}, and holds out too long.`;
  return legal.join().includes('+')
    ? `${answer}, and no forced win is found after that.`
    : `${answer}, and the game is over.`;
}
