import { InarowError, isPassing } from '../../client/index.js';

/** One attempt at an API call. It must pass `options` on to the client. */
export type ApiCall<Result> = (options: { signal: AbortSignal; idempotencyKey?: string }) => Promise<Result>;

/** A failure worth retrying: the server is unreachable or busy. */
export type TransientError = 'unreachable' | InarowError;

export interface RetryOptions {
  signal: AbortSignal;
  /** The timeout for one attempt, since a connection can go silent without closing. */
  timeoutMs?: number;
  onTransient?: (transient: TransientError) => void;
}

export const TIMEOUT_MS = 5000;

/**
 * Retries until the server answers or refuses. Returns null once `signal` aborts. All attempts share an idempotency
 * key, so a change happens once.
 */
export async function withRetries<Result>(
  call: ApiCall<Result>,
  { signal, timeoutMs = TIMEOUT_MS, onTransient }: RetryOptions,
): Promise<{ answer: Result } | { refusal: InarowError } | null> {
  const idempotencyKey = crypto.getRandomValues(new BigUint64Array(3)).join('-');
  const isWanted = () => !signal.aborted;
  while (isWanted()) {
    const outcome = await tryOnce((options) => call({ ...options, idempotencyKey }), timeoutMs, signal);
    if (!isWanted()) break;
    if (!('transient' in outcome)) return outcome;
    const { transient } = outcome;
    onTransient?.(transient);
    await pause((transient === 'unreachable' ? null : transient.retryAfterMs) ?? Math.min(1000, timeoutMs / 5));
  }
  return null;
}

export async function tryOnce<Result>(
  call: ApiCall<Result>,
  timeoutMs = TIMEOUT_MS,
  signal?: AbortSignal,
): Promise<{ answer: Result } | { refusal: InarowError } | { transient: TransientError }> {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    return { answer: await call({ signal: attempt.signal }) };
  } catch (error) {
    if (!(error instanceof InarowError)) return { transient: 'unreachable' };
    if (!isPassing(error)) return { refusal: error };
    // An error without a problem document comes from a proxy whose server is down.
    return { transient: error.problem ? error : 'unreachable' };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
