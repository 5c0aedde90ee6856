import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useKeyDown } from '../state/hooks.js';
import { Button } from './button.js';
import { Sentence } from './text.js';

interface ConfirmProps {
  label: string;
  question: string;
  /** The label of the answer that goes ahead. */
  yes: string;
  onConfirm: () => void;
  isEnabled?: boolean;
  /** Shown with the question. */
  children?: ComponentChildren;
}

/** A button for what cannot be undone. It asks first, below itself, so that no repeated press can answer. */
export function ConfirmButton({ label, question, yes, onConfirm, isEnabled, children }: ConfirmProps) {
  const [isAsking, setAsking] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const focus = (selector: string) => box.current?.querySelector<HTMLElement>(selector)?.focus();
  useLayoutEffect(() => focus('.question button'), [isAsking]);
  useKeyDown(({ key }) => key === 'Escape' && isAsking && answer(false));

  function answer(isYes: boolean) {
    if (isYes) onConfirm();
    setAsking(false);
    focus('button');
  }

  return (
    <div class="column wide" ref={box}>
      <Button isEnabled={isEnabled} onPress={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <div class="question" role="group" aria-label={question}>
          <p>
            <Sentence text={question} />
          </p>
          {children}
          <Button onPress={() => answer(false)}>No</Button>
          <Button isEnabled={isEnabled} onPress={() => answer(true)}>
            {yes}
          </Button>
        </div>
      )}
    </div>
  );
}
