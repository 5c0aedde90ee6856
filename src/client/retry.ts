import { InarowError, isPassing } from './error.js';

export interface Attempt {
  signal: AbortSignal;
  /** Reports that the server is answering, which restarts the timeout and the backoff. */
  onProgress: () => void;
}

export interface RetryOptions {
  /** Ends the attempts. */
  signal: AbortSignal;
  /** The timeout for one attempt, since a connection can go silent without closing. */
  timeoutMs?: number;
  /** A shorter timeout to begin with. It doubles with each failure, so that a slow link still gets through. */
  firstTimeoutMs?: number;
  firstPauseMs?: number;
  longestPauseMs?: number;
  /** Gets each error that is followed by another attempt. */
  onRetry?: (error: unknown) => void;
}

export const TIMEOUT_MS = 5000;

/**
 * Repeats an idempotent call until the server answers or refuses. Rejects with the refusal, or once `signal` aborts.
 * The default pauses are short, since a game's clock may be running.
 */
export async function retry<Answer>(
  call: (attempt: Attempt) => Promise<Answer>,
  { signal: stop, onRetry, ...times }: RetryOptions,
): Promise<Answer> {
  const { timeoutMs = TIMEOUT_MS, firstTimeoutMs = timeoutMs, firstPauseMs = 50, longestPauseMs = 1000 } = times;
  let failures = 0;
  const attempt = (signal: AbortSignal, restartTimeout: () => void) =>
    call({
      signal,
      onProgress() {
        failures = 0;
        restartTimeout();
      },
    });
  for (;;) {
    try {
      return await withTimeout(attempt, Math.min(timeoutMs, firstTimeoutMs * 2 ** failures), stop);
    } catch (error) {
      if (stop.aborted || !isPassing(error)) throw error;
      onRetry?.(error);
      // Exponential backoff with jitter, so that clients do not all return at once after a restart.
      const backoff = Math.min(longestPauseMs, firstPauseMs * 2 ** failures++) * (1 - Math.random() / 3);
      await pause((error instanceof InarowError ? error.retryAfterMs : null) ?? backoff, stop);
    }
  }
}

/** Runs a job, but rejects after `ms` or when `stop` aborts, even if the job ignores its signal. */
export async function withTimeout<Result>(
  job: (signal: AbortSignal, restartTimeout: () => void) => Promise<Result>,
  ms: number,
  stop?: AbortSignal,
): Promise<Result> {
  stop?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const cutOff = new Promise<never>((_, fail) => signal.addEventListener('abort', () => fail(signal.reason as Error)));
  const abort = () => controller.abort();
  const timeOut = () => controller.abort(new Error(`no answer came within ${Math.round(ms)} ms`));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimeout = () => {
    clearTimeout(timer);
    if (ms !== Infinity && !signal.aborted) timer = setTimeout(timeOut, ms);
  };
  restartTimeout();
  stop?.addEventListener('abort', abort);
  try {
    return await Promise.race([cutOff, job(signal, restartTimeout)]);
  } catch (error) {
    // A job that failed may still hold a connection.
    abort();
    throw error;
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener('abort', abort);
  }
}

/** Waits for `ms`, or until `stop` aborts. */
export function pause(ms: number, stop?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, stop?.aborted ? 0 : ms);
    stop?.addEventListener('abort', finish);
    function finish() {
      clearTimeout(timer);
      stop?.removeEventListener('abort', finish);
      resolve();
    }
  });
}
