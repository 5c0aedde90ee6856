import { setTimeout as sleep } from 'node:timers/promises';
import { InarowError, isPassing } from '../../client/index.js';

/** The timeout for one attempt, since a connection can die silently. */
const ANSWER_TIMEOUT_MS = 5000;
const FIRST_PAUSE_MS = 50;
/** The longest backoff. It is short, since a game clock may be running. */
const LONGEST_PAUSE_MS = 1000;

/** Retries an idempotent call with exponential backoff, until the server answers or refuses, or `stop` aborts. */
export async function withRetries<Answer>(
  send: (options: { signal: AbortSignal }) => Promise<Answer>,
  stop: AbortSignal,
): Promise<Answer> {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    stop.throwIfAborted();
    try {
      return await withDeadline((signal) => send({ signal }), ANSWER_TIMEOUT_MS, stop);
    } catch (error) {
      if (!isPassing(error)) throw error;
      const asked = error instanceof InarowError ? error.retryAfterMs : null;
      await sleep(asked ?? pause, undefined, { signal: stop });
    }
  }
}

/** Runs a job, but rejects after `ms` or when `stop` aborts, even if the job ignores its signal. */
export async function withDeadline<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
  ms: number,
  stop: AbortSignal,
): Promise<Result> {
  stop.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const cutOff = new Promise<never>((_, fail) => signal.addEventListener('abort', () => fail(signal.reason as Error)));
  const abort = () => controller.abort();
  const timeOut = () => controller.abort(new Error(`no answer came within ${Math.round(ms)} ms`));
  const timer = ms === Infinity ? undefined : setTimeout(timeOut, ms);
  stop.addEventListener('abort', abort);
  try {
    return await Promise.race([cutOff, job(signal)]);
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', abort);
  }
}
