import { createParser } from 'eventsource-parser';
import { InarowError } from './error.js';
import { retry, type Attempt } from './retry.js';

export interface StreamOptions {
  /** Called with true when the stream opens, and with false when it is lost and reconnecting starts. */
  onConnection?: (isOpen: boolean) => void;
  /** Gets the server's time, every 15 seconds. */
  onPing?: (now: Date) => void;
  /** Called on an error that retrying cannot fix, such as `game-not-found`. Following then ends. */
  onError?: (error: InarowError) => void;
  /** How long a stream may be silent before it is taken for dead. The default is 35 seconds: two pings missed. */
  silenceMs?: number;
  /** The longest pause between two attempts to connect. The default is 8 seconds. */
  longestRetryMs?: number;
}

export type OpenStream = (request: {
  headers?: Record<string, string>;
  signal: AbortSignal;
  withToken: boolean;
}) => Promise<Response>;

/** The hooks by which each kind of stream customises `keepOpen`. */
interface StreamHooks {
  connect: (signal: AbortSignal) => Promise<Response>;
  onEvent: (event: { event?: string; id?: string; data: string }) => void;
  /** Gets the error that ends the stream for good. */
  onRefusal: (refusal: InarowError) => void;
}

const FIRST_RETRY_MS = 250;

/** Keeps a stream open until the returned function is called. Unlike `EventSource`, it also reconnects after a 429 or 503. */
export function keepOpen(hooks: StreamHooks, options: StreamOptions): () => void {
  const { silenceMs = 35_000, longestRetryMs = 8000 } = options;
  const stop = new AbortController();
  retry((attempt) => listen(hooks, options, attempt), {
    signal: stop.signal,
    timeoutMs: silenceMs,
    firstPauseMs: FIRST_RETRY_MS,
    longestPauseMs: longestRetryMs,
    onRetry: () => notify(options.onConnection, false),
  }).catch((refusal: unknown) => stop.signal.aborted || hooks.onRefusal(refusal as InarowError));
  return () => stop.abort();
}

/** Reads one connection. It always rejects, since a stream that has ended is to be opened again. */
async function listen(hooks: StreamHooks, options: StreamOptions, { signal, onProgress }: Attempt): Promise<never> {
  const parser = createParser({
    onEvent(event) {
      if (signal.aborted) return;
      if (event.event === 'ping') notify(options.onPing, new Date((JSON.parse(event.data) as { now: string }).now));
      else hooks.onEvent(event);
    },
  });
  const response = await hooks.connect(signal);
  if (!response.ok || !response.body) throw new InarowError(response, await response.json().catch(() => null));
  onProgress();
  notify(options.onConnection, true);
  const text = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await text.read(); !chunk.done; chunk = await text.read()) {
    onProgress();
    parser.feed(chunk.value);
  }
  throw new Error('The stream has ended.');
}

/** Calls a listener. Its error is rethrown outside the stream, so that it is not taken for a lost connection. */
export function notify<Value>(listener: ((value: Value) => void) | undefined, value: Value): void {
  try {
    listener?.(value);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
