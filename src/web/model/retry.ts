import { InarowError, isPassing } from '../../client/index.js';
import { retry, TIMEOUT_MS, withTimeout } from '../../client/retry.js';

/** One attempt at an API call. It must pass `options` on to the client. */
export type ApiCall<Result> = (options: { signal: AbortSignal; idempotencyKey?: string }) => Promise<Result>;

/** A failure worth retrying: the server is unreachable or busy. */
export type TransientError = 'unreachable' | InarowError;

export interface RetryOptions {
  signal?: AbortSignal;
  /** The timeout for one attempt. */
  timeoutMs?: number;
  onTransient?: (transient: TransientError) => void;
  idempotencyKey?: string;
}

/** 48 random hex digits, for an idempotency key or a token. */
export function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * Retries until the server answers or refuses. Returns null once `signal` aborts. All attempts share an idempotency
 * key, so a change happens once.
 */
export async function withRetries<Result>(
  call: ApiCall<Result>,
  {
    signal = new AbortController().signal,
    timeoutMs = TIMEOUT_MS,
    onTransient,
    idempotencyKey = randomKey(),
  }: RetryOptions = {},
): Promise<{ answer: Result } | { refusal: InarowError } | null> {
  const pauseMs = Math.min(1000, timeoutMs / 5);
  const outcome = await retry((attempt) => call({ signal: attempt.signal, idempotencyKey }), {
    signal,
    timeoutMs,
    firstPauseMs: pauseMs,
    longestPauseMs: pauseMs,
    onRetry: (error) => onTransient?.(asTransient(error)),
  }).then(
    (answer) => ({ answer }),
    (refusal: unknown) => ({ refusal: refusal as InarowError }),
  );
  return signal.aborted ? null : outcome;
}

export async function tryOnce<Result>(
  call: ApiCall<Result>,
  timeoutMs = TIMEOUT_MS,
  signal?: AbortSignal,
): Promise<{ answer: Result } | { refusal: InarowError } | { transient: TransientError }> {
  try {
    return { answer: await withTimeout((attempt) => call({ signal: attempt }), timeoutMs, signal) };
  } catch (error) {
    return error instanceof InarowError && !isPassing(error) ? { refusal: error } : { transient: asTransient(error) };
  }
}

/** An error without a problem document comes from the network, or from a proxy whose server is down. */
function asTransient(error: unknown): TransientError {
  return error instanceof InarowError && error.problem ? error : 'unreachable';
}
