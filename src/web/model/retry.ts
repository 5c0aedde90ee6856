import { InarowError, isPassing } from '../../client/index.js';

/** One try of a call to the server. It passes these options on to the client. */
export type Call<Result> = (options: { signal: AbortSignal; idempotencyKey?: string }) => Promise<Result>;

/** Why a try failed when the next may succeed: the server is out of reach, or says that it is busy. */
export type Trouble = 'unreachable' | InarowError;

export interface Persistence {
  signal: AbortSignal;
  /** How long a try may take. A connection can go silent without ever closing. */
  patienceMs?: number;
  onTrouble?: (trouble: Trouble) => void;
}

export const PATIENCE_MS = 5000;

/**
 * Tries until the server decides, and gives its answer or its refusal. Null once `signal` aborts.
 * Every try has the same key, so a change happens once however often it is sent.
 */
export async function persist<Result>(
  call: Call<Result>,
  { signal, patienceMs = PATIENCE_MS, onTrouble }: Persistence,
): Promise<{ answer: Result } | { refusal: InarowError } | null> {
  const idempotencyKey = crypto.getRandomValues(new BigUint64Array(3)).join('-');
  const isWanted = () => !signal.aborted;
  while (isWanted()) {
    const outcome = await tryOnce((options) => call({ ...options, idempotencyKey }), patienceMs, signal);
    if (!isWanted()) break;
    if (!('trouble' in outcome)) return outcome;
    const { trouble } = outcome;
    onTrouble?.(trouble);
    await pause((trouble === 'unreachable' ? null : trouble.retryAfterMs) ?? Math.min(1000, patienceMs / 5));
  }
  return null;
}

export async function tryOnce<Result>(
  call: Call<Result>,
  patienceMs = PATIENCE_MS,
  signal?: AbortSignal,
): Promise<{ answer: Result } | { refusal: InarowError } | { trouble: Trouble }> {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, patienceMs);
  signal?.addEventListener('abort', abort);
  try {
    return { answer: await call({ signal: attempt.signal }) };
  } catch (error) {
    if (!(error instanceof InarowError)) return { trouble: 'unreachable' };
    if (!isPassing(error)) return { refusal: error };
    // Without a problem document, it is a proxy that says that the server is down.
    return { trouble: error.problem ? error : 'unreachable' };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
