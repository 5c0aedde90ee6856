import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { InarowError } from '../../client/index.js';
import { pause, persist, type Call, type Trouble } from '../model/retry.js';
import type { Store } from '../model/store.js';
import { describeRefusal, describeTrouble } from '../words/refusals.js';

const TICK_MS = 250;

/** A store's value. The component is drawn again when it changes. */
export function useStore<Value>(store: Store<Value>): Value {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => store.subscribe(() => setChanges((count) => count + 1)), [store]);
  return store.value;
}

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = title ? `${title} · Inarow` : 'Inarow';
  }, [title]);
}

export interface Task {
  isBusy: boolean;
  /** A try has failed, and another is coming. */
  isDelayed: boolean;
  /** Why the call is delayed, or was refused. */
  notice: string;
  run<Result>(call: Call<Result>, onAnswer: (answer: Result) => unknown, patienceMs?: number): void;
}

/** Makes the calls of a form or a group of buttons: one at a time, so that a double click is one. */
export function useTask(): Task {
  const running = useRef<AbortController | null>(null);
  const [state, setState] = useState({ isBusy: false, isDelayed: false, notice: '' });
  useLayoutEffect(() => () => running.current?.abort(), []);

  async function run<Result>(call: Call<Result>, onAnswer: (answer: Result) => unknown, patienceMs?: number) {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    setState({ isBusy: true, isDelayed: false, notice: '' });
    const onTrouble = (why: Trouble) => setState({ isBusy: true, isDelayed: true, notice: describeTrouble(why) });
    const outcome = await persist(call, { signal, patienceMs, onTrouble });
    running.current = null;
    if (!outcome) return;
    setState({ isBusy: false, isDelayed: false, notice: 'refusal' in outcome ? describeRefusal(outcome.refusal) : '' });
    if ('answer' in outcome) onAnswer(outcome.answer);
  }

  return { ...state, run: (call, onAnswer, patienceMs) => void run(call, onAnswer, patienceMs) };
}

interface QueryOptions {
  /** How often to ask again. */
  everyMs?: number;
  /** Whether to ask again also in a hidden tab. */
  whileHidden?: boolean;
  /** A change of this value makes it ask again soon. */
  news?: unknown;
  patienceMs?: number;
}

export interface QueryResult<Data> {
  data: Data | null;
  refusal: InarowError | null;
  /** Why there is no data, or why it may be old. */
  notice: string;
}

const NO_RESULT = { data: null, refusal: null, notice: '' };

/** Reads something from the server. `key` names the question, and null asks nothing. No answer outlives its key. */
export function useQuery<Data>(
  key: string | null,
  ask: (options: { signal: AbortSignal }) => Promise<Data>,
  { everyMs = Infinity, whileHidden = false, news, patienceMs }: QueryOptions = {},
): QueryResult<Data> {
  const [result, setResult] = useState<QueryResult<Data> & { key: string | null }>({ ...NO_RESULT, key });
  const dueAt = useRef(0);
  useEffect(() => {
    dueAt.current = 0;
  }, [news]);

  useEffect(() => {
    if (key === null) return undefined;
    const stopped = new AbortController();
    const { signal } = stopped;
    const onTrouble = (trouble: Trouble) =>
      setResult((last) => ({ ...(last.key === key ? last : NO_RESULT), key, notice: describeTrouble(trouble) }));

    async function keepAsking() {
      while (!signal.aborted) {
        dueAt.current = performance.now() + everyMs;
        const outcome = await persist((options) => ask({ signal: options.signal }), { signal, patienceMs, onTrouble });
        if (!outcome) return;
        if ('answer' in outcome) setResult({ ...NO_RESULT, key, data: outcome.answer });
        else setResult({ key, data: null, refusal: outcome.refusal, notice: describeRefusal(outcome.refusal) });
        await rest();
      }
    }

    async function rest() {
      const isDue = () => performance.now() >= dueAt.current && (whileHidden || !document.hidden);
      do await pause(TICK_MS);
      while (!signal.aborted && !isDue());
    }

    void keepAsking();
    return () => stopped.abort();
  }, [key]);

  return key !== null && result.key === key ? result : NO_RESULT;
}
