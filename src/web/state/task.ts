import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withRetries, type ApiCall, type TransientError } from '../model/retry.js';
import { describeRefusal, UNANSWERED } from '../words/refusals.js';
import { useDelay } from './delays.js';
import { tell } from './news.js';

export interface Task {
  isBusy: boolean;
  /** An attempt has failed, and a retry is coming. */
  isDelayed: boolean;
  /** Why the call was refused. */
  notice: string;
  run<Result>(call: ApiCall<Result>, onAnswer: (answer: Result) => unknown, timeoutMs?: number): void;
  /** Removes a refusal, once what was refused has changed. */
  dismiss: () => void;
}

/**
 * Runs the calls of a form or a group of buttons one at a time, so that a double click sends one. Once their screen is
 * left, a call is not tried again, and the news says so if it fails.
 */
export function useTask(describe = describeRefusal): Task {
  const isRunning = useRef(false);
  const isLeft = useRef(false);
  const [state, setState] = useState({ isBusy: false, notice: '' });
  const [transient, setTransient] = useState<TransientError | null>(null);
  useDelay(transient);
  useLayoutEffect(() => () => void (isLeft.current = true), []);

  async function run<Result>(call: ApiCall<Result>, onAnswer: (answer: Result) => unknown, timeoutMs?: number) {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true, notice: '' });
    const retries = new AbortController();
    // An attempt that has begun goes on, since its own success may be what removes its screen.
    const attempt: ApiCall<Result> = async (options) => {
      if (isLeft.current) retries.abort();
      retries.signal.throwIfAborted();
      return call(options);
    };
    const outcome = await withRetries(attempt, { signal: retries.signal, timeoutMs, onTransient: setTransient });
    isRunning.current = false;
    if (!outcome) return tell('unanswered', UNANSWERED);
    const notice = 'refusal' in outcome ? describe(outcome.refusal) : '';
    if (isLeft.current) return tell('refused', notice && `The last action was not done. ${notice}`);
    setTransient(null);
    setState({ isBusy: false, notice });
    if ('answer' in outcome) onAnswer(outcome.answer);
  }

  return {
    ...state,
    isDelayed: transient !== null,
    run: (call, onAnswer, timeoutMs) => void run(call, onAnswer, timeoutMs),
    dismiss: () => setState((last) => (last.isBusy || !last.notice ? last : { ...last, notice: '' })),
  };
}
