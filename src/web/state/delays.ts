import { useLayoutEffect } from 'preact/hooks';
import type { TransientError } from '../model/retry.js';
import { Store } from '../model/store.js';
import { describeTransient } from '../words/refusals.js';

/** Why each call that is being retried has failed. The page says the first, once, however many there are. */
export const delays = new Store<{ text: string }[]>([]);

/** Reports a call as delayed for as long as `transient` is set. */
export function useDelay(transient: TransientError | null): void {
  const text = transient && describeTransient(transient);
  useLayoutEffect(() => {
    if (!text) return undefined;
    const delay = { text };
    delays.set([...delays.value, delay]);
    return () => delays.set(delays.value.filter((other) => other !== delay));
  }, [text]);
}
