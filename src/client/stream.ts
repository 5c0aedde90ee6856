import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { InarowError, isPassing } from './error.js';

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
  onEvent: (event: EventSourceMessage) => void;
  /** Called when a connection ends, with the server's refusal if any. Return true to stop reconnecting. */
  isOver?: (refusal: InarowError | null) => boolean;
}

const FIRST_RETRY_MS = 250;

/** Keeps a stream open until the returned function is called. Unlike `EventSource`, it also reconnects after a 429 or 503. */
export function keepOpen(hooks: StreamHooks, options: StreamOptions): () => void {
  const stop = new AbortController();
  void reconnect(hooks, options, stop.signal);
  return () => stop.abort();
}

async function reconnect(hooks: StreamHooks, options: StreamOptions, stop: AbortSignal): Promise<void> {
  const { longestRetryMs = 8000 } = options;
  let failures = 0;
  const onOpen = () => {
    failures = 0;
    notify(options.onConnection, true);
  };
  do {
    const error = await listen(hooks, options, onOpen, stop).catch((error: unknown) => error);
    const refusal = error instanceof InarowError ? error : null;
    if (stop.aborted || hooks.isOver?.(refusal)) return;
    if (refusal && !isPassing(refusal)) return options.onError?.(refusal);

    notify(options.onConnection, false);
    // Exponential backoff with jitter, so that clients do not all return at once after a restart.
    const backOff = Math.min(longestRetryMs, FIRST_RETRY_MS * 2 ** failures++) * (1 - Math.random() / 3);
    await pause(refusal?.retryAfterMs ?? backOff, stop);
  } while (!(stop.aborted as boolean));
}

async function listen(
  hooks: StreamHooks,
  options: StreamOptions,
  onOpen: () => void,
  stop: AbortSignal,
): Promise<void> {
  const { silenceMs = 35_000 } = options;
  const parser = createParser({
    onEvent(event) {
      if (stop.aborted) return;
      if (event.event === 'ping') notify(options.onPing, new Date((JSON.parse(event.data) as { now: string }).now));
      else hooks.onEvent(event);
    },
  });
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  stop.addEventListener('abort', abort);
  let watchdog = setTimeout(abort, silenceMs);
  try {
    const response = await hooks.connect(attempt.signal);
    if (!response.ok || !response.body) throw new InarowError(response, await response.json().catch(() => null));
    onOpen();
    const text = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await text.read(); !chunk.done; chunk = await text.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(abort, silenceMs);
      parser.feed(chunk.value);
    }
  } finally {
    clearTimeout(watchdog);
    stop.removeEventListener('abort', abort);
    abort();
  }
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

function pause(ms: number, stop: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, stop.aborted ? 0 : ms);
    stop.addEventListener('abort', finish);
    function finish() {
      clearTimeout(timer);
      stop.removeEventListener('abort', finish);
      resolve();
    }
  });
}
