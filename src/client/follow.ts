import { createParser } from 'eventsource-parser';
import { InarowError, isPassing } from './error.js';
import type { Game } from './types.js';

export interface FollowOptions {
  /** Gets the game at once, and then after each change. */
  onGame: (game: Game) => void;
  onDeleted?: () => void;
  /** Told when the stream opens, and when it is lost and a new one is being tried. */
  onConnection?: (isOpen: boolean) => void;
  /** Gets the server's time, every 15 seconds. */
  onPing?: (now: Date) => void;
  /** Told of a refusal that retrying cannot cure, such as `game-not-found`. Following then ends. */
  onError?: (error: InarowError) => void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;
/** Two pings missed: the connection is dead, though it may never say so. */
const SILENCE_MS = 35_000;

/** Opens the stream, naming the last version seen. */
type Connect = (lastEventId: string | undefined, signal: AbortSignal) => Promise<Response>;

/** Follows a game until `stop` aborts. Unlike `EventSource`, it also reconnects after a 429 or 503. */
export async function follow(connect: Connect, options: FollowOptions, stop: AbortSignal): Promise<void> {
  const stream = { lastEventId: undefined as string | undefined, isDeleted: false, failures: 0 };
  const parser = createParser({
    onEvent({ event, id, data }) {
      if (stop.aborted) return;
      stream.lastEventId = id ?? stream.lastEventId;
      if (event === 'game') tell(options.onGame, JSON.parse(data) as Game);
      if (event === 'ping') tell(options.onPing, new Date((JSON.parse(data) as { now: string }).now));
      if (event === 'deleted') stream.isDeleted = true;
    },
  });

  async function listen(): Promise<void> {
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    stop.addEventListener('abort', abort);
    let watchdog = setTimeout(abort, SILENCE_MS);
    try {
      const response = await connect(stream.lastEventId, attempt.signal);
      if (!response.ok || !response.body) throw new InarowError(response, await response.json().catch(() => null));
      stream.failures = 0;
      tell(options.onConnection, true);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        clearTimeout(watchdog);
        watchdog = setTimeout(abort, SILENCE_MS);
        parser.feed(chunk.value);
      }
    } finally {
      clearTimeout(watchdog);
      stop.removeEventListener('abort', abort);
      parser.reset();
      abort();
    }
  }

  do {
    const error = await listen().catch((error: unknown) => error);
    const refusal = error instanceof InarowError ? error : null;
    if (stop.aborted) return;
    // A game that was there and now is not found was deleted between two connections.
    if (stream.isDeleted || (refusal?.code === 'game-not-found' && stream.lastEventId)) return options.onDeleted?.();
    if (refusal && !isPassing(refusal)) return options.onError?.(refusal);

    tell(options.onConnection, false);
    // Spread out, so that the clients of a restarted server do not all return at once.
    const backOff = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** stream.failures++) * (1 + Math.random() / 2);
    await pause(refusal?.retryAfterMs ?? backOff, stop);
  } while (!(stop.aborted as boolean));
}

/** A listener's error is thrown outside the stream, where it would pass for a lost connection. */
function tell<News>(listener: ((news: News) => void) | undefined, news: News): void {
  try {
    listener?.(news);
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
