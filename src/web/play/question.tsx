import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Game, Take } from '../../client/index.js';
import type { Change } from '../model/game-model.js';
import type { LiveGame } from '../model/live-game.js';
import { focusBoard } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { Sentence } from '../parts/text.js';
import { useKeyDown } from '../state/hooks.js';
import { may, ownMark } from '../state/seats.js';
import { describeOffer, sideName } from '../words/game.js';
import type { EndingAction } from './actions.js';

const TAKES: Record<Take, string> = { black: 'Take black', white: 'Take white', placeTwo: 'Place two more' };
const DISMISSALS = { draw: 'dismissDraw', takeback: 'dismissTakeback' } as const;

interface Asked {
  text: string;
  /** Each answer's label, and the change that it makes, if any. */
  answers: [string, Change | null][];
}

interface QuestionProps {
  live: LiveGame;
  game: Game;
  confirming: EndingAction | null;
  onAnswered: () => void;
}

/** Prompts the player: to confirm ending the game, to answer an offer, or to make swap2's choice. */
export function Question({ live, game, confirming, onAnswered }: QuestionProps) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (confirming)
      box.current?.querySelector<HTMLElement>('.question:last-child button')?.focus({ preventScroll: true });
  }, [confirming]);
  useKeyDown(({ key }) => key === 'Escape' && confirming && answer(null));

  function answer(change: Change | null) {
    if (change) live.send(change);
    onAnswered();
    // The answer buttons are about to be removed, and would lose the keyboard focus.
    focusBoard();
  }

  const questions = [offerIn(game), choiceIn(game), confirmationOf(game, confirming)];
  return (
    <div id="question" ref={box} aria-live="polite">
      {questions
        .filter((question) => question !== null)
        .map(({ text, answers }) => (
          <div key={text} class="question settling" role="group" aria-label={text}>
            <p>
              <Sentence text={text} />
            </p>
            {answers.map(([label, change]) => (
              <Button onPress={() => answer(change)}>{label}</Button>
            ))}
          </div>
        ))}
    </div>
  );
}

function confirmationOf(game: Game, kind: EndingAction | null): Asked | null {
  if (!kind || !game.turn) return null;
  const resigns = game.opponent === 'local' ? `Resign for ${sideName(game, game.turn).toLowerCase()}?` : 'Resign?';
  return {
    text: kind === 'resign' ? resigns : 'Call it a draw?',
    answers: [
      ['Keep playing', null],
      [kind === 'resign' ? 'Yes, resign' : 'Yes, draw', { kind }],
    ],
  };
}

function offerIn(game: Game): Asked | null {
  const { offer } = game;
  if (!offer) return null;
  const [text, mark] = [describeOffer(game, offer), ownMark(game)];
  const dismissal = { kind: DISMISSALS[offer.kind] };
  if (mark === null) return { text, answers: [] };
  if (mark === offer.by) return { text, answers: [['Withdraw', dismissal]] };
  return {
    text,
    answers: [
      ['Accept', { kind: offer.kind }],
      ['Decline', dismissal],
    ],
  };
}

function choiceIn(game: Game): Asked | null {
  if (!may(game, 'choose')) return null;
  return { text: 'White moves next.', answers: game.choices.map((take) => [TAKES[take], { kind: 'choose', take }]) };
}
