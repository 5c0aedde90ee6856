import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { InarowError } from '../../client/index.js';
import { pause } from '../../client/retry.js';
import type { GameModel } from '../model/game-model.js';
import type { LiveGame } from '../model/live-game.js';
import { withRetries, type TransientError } from '../model/retry.js';
import { Store } from '../model/store.js';
import { describeRefusal } from '../words/refusals.js';
import { useDelay } from './delays.js';

const TICK_MS = 250;

/** Returns a store's value, and re-renders the component when it changes. */
export function useStore<Value>(store: Store<Value>): Value {
  const [, setChanges] = useState(0);
  const { value } = store;
  useLayoutEffect(() => {
    const render = () => setChanges((count) => count + 1);
    // Another component's effect may have changed the store since this render.
    if (store.value !== value) render();
    return store.subscribe(render);
  }, [store]);
  return value;
}

/** Returns a game's model, and reports its calls while they are delayed. */
export function useModel({ model }: LiveGame): GameModel {
  const value = useStore(model);
  useDelay(value.pending?.transient ?? value.transient);
  return value;
}

/** The screen's part of the tab's title. */
export const screenTitle = new Store('');

export function useTitle(title: string): void {
  useLayoutEffect(() => screenTitle.set(title), [title]);
}

/** Listens to the keys that are pressed anywhere on the page. */
export function useKeyDown(listener: (event: KeyboardEvent) => unknown): void {
  useLayoutEffect(() => {
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}

interface QueryOptions {
  everyMs?: number;
  /** Changing this value triggers a refetch. */
  refreshKey?: unknown;
  timeoutMs?: number;
}

export interface QueryResult<Data> {
  data: Data | null;
  refusal: InarowError | null;
  /** The refusal in words. */
  notice: string;
}

const NO_RESULT = { data: null, refusal: null, notice: '' };

/** Fetches data, with retries and optional polling. A new `key` discards the old data, and null fetches nothing. */
export function useQuery<Data>(
  key: string | null,
  ask: (options: { signal: AbortSignal }) => Promise<Data>,
  { everyMs = Infinity, refreshKey, timeoutMs }: QueryOptions = {},
): QueryResult<Data> {
  const [result, setResult] = useState<QueryResult<Data> & { key: string | null }>({ ...NO_RESULT, key });
  const [transient, setTransient] = useState<TransientError | null>(null);
  useDelay(transient);
  const dueAt = useRef(0);
  useEffect(() => {
    dueAt.current = 0;
  }, [refreshKey]);

  useEffect(() => {
    if (key === null) return undefined;
    const stopped = new AbortController();
    const { signal } = stopped;

    async function keepAsking() {
      while (!signal.aborted) {
        dueAt.current = performance.now() + everyMs;
        const outcome = await withRetries((options) => ask({ signal: options.signal }), {
          signal,
          timeoutMs,
          onTransient: setTransient,
        });
        if (!outcome) return;
        setTransient(null);
        if ('answer' in outcome) setResult({ ...NO_RESULT, key, data: outcome.answer });
        else setResult({ key, data: null, refusal: outcome.refusal, notice: describeRefusal(outcome.refusal) });
        await rest();
      }
    }

    async function rest() {
      const isDue = () => performance.now() >= dueAt.current && !document.hidden;
      do await pause(TICK_MS);
      while (!signal.aborted && !isDue());
    }

    void keepAsking();
    return () => {
      stopped.abort();
      setTransient(null);
    };
  }, [key]);

  return key !== null && result.key === key ? result : NO_RESULT;
}
