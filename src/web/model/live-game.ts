import type { CallOptions, Client, Game } from '../../client/index.js';
import { TIMEOUT_MS } from '../../client/retry.js';
import { isInSync, modelOf, update, type Change, type GameModel, type ModelEvent, type Order } from './game-model.js';
import { randomKey, tryOnce, withRetries } from './retry.js';
import { Store } from './store.js';

/** What a `LiveGame` needs from the page, injected so that it runs without a browser. */
export interface GameEnvironment {
  /** A client that acts for this browser's side of the game. Without a game, or a seat in it, it has no token. */
  clientFor(game: Game | null): Client;
  /** False in a hidden tab: a browser allows six connections per site, and streams could leave none for a move. */
  mayStream(): boolean;
  onServerTime(now: Date): void;
}

const TICK_MS = 250;
const TIMED_GAME_TIMEOUT_MS = 2000;

/** How long without an update before the game is polled. */
const QUIET_MS = { urgent: 1000, hidden: 2000, calm: 20_000 };

/** Keeps the model of a game current, and sends its changes. It knows no rules: the server decides everything. */
export class LiveGame {
  readonly model: Store<GameModel>;
  private readonly stopped = new AbortController();
  private readonly ticker = setInterval(() => this.readIfQuiet(), TICK_MS);
  private sending: { idempotencyKey: string; attempts: AbortController } | undefined;
  private stopStream: (() => void) | undefined;
  private isReading = false;
  private lastUpdateAt = performance.now();

  constructor(
    readonly id: string,
    private readonly environment: GameEnvironment,
    known: Game | null = null,
  ) {
    this.model = new Store(modelOf(known));
    this.reconnect();
  }

  /** Sends a change, unless another is still unconfirmed. */
  send(change: Change): void {
    const { game } = this.model.value;
    if (game) this.order({ change, version: game.version, idempotencyKey: randomKey() });
  }

  order(order: Order): void {
    this.dispatch({ type: 'ordered', order });
  }

  /** Tells the player why an action did nothing, where the server need not be asked. */
  remark(text: string): void {
    this.dispatch({ type: 'remarked', text });
  }

  /** Updates the model from the response to a call made elsewhere, such as joining. */
  learn(game: Game): void {
    this.dispatch({ type: 'learned', game });
  }

  /** Fetches the game, and reconnects the stream if the two disagree. */
  async read(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    await this.fetchGame();
    this.isReading = false;
  }

  private async fetchGame(): Promise<void> {
    const shownBefore = this.model.value.game;
    const { signal } = this.stopped;
    const ask = (client: Client) =>
      tryOnce((options) => client.getGame(this.id, options), timeoutFor(shownBefore), signal);
    // Try with the token first, for the player's own rate limit. If refused, try without, as reading needs none.
    let outcome = await ask(this.environment.clientFor(shownBefore));
    if ('refusal' in outcome) outcome = await ask(this.environment.clientFor(null));

    if ('refusal' in outcome) {
      // Only the server can say that a game is gone. A refusal without a problem document is a proxy's.
      return this.dispatch(
        outcome.refusal.problem ? { type: 'gone' } : { type: 'readFailed', transient: 'unreachable' },
      );
    }
    if ('transient' in outcome) return this.dispatch({ type: 'readFailed', transient: outcome.transient });
    this.dispatch({ type: 'read', game: outcome.answer, shownBefore });
    if (!isInSync(this.model.value)) this.reconnect();
  }

  /** Closes the stream, and opens a new one if `mayStream` allows. */
  reconnect(): void {
    this.stopStream?.();
    this.dispatch({ type: 'streamLost' });
    if (this.stopped.signal.aborted || !this.environment.mayStream()) return;
    this.stopStream = this.environment.clientFor(this.model.value.game).follow(this.id, {
      onGame: (game) => this.dispatch({ type: 'streamed', game }),
      onConnection: (isOpen) => isOpen || this.dispatch({ type: 'streamLost' }),
      onPing: (now) => this.environment.onServerTime(now),
      onDeleted: () => this.dispatch({ type: 'gone' }),
      onError: () => void this.read(),
    });
  }

  stop(): void {
    this.stopped.abort();
    this.sending?.attempts.abort();
    this.stopStream?.();
    clearInterval(this.ticker);
  }

  private dispatch(event: ModelEvent): void {
    if (this.stopped.signal.aborted) return;
    if ('game' in event || event.type === 'readFailed') this.lastUpdateAt = performance.now();
    this.model.set(update(this.model.value, event));

    const { game, pending } = this.model.value;
    if (pending?.idempotencyKey === this.sending?.idempotencyKey) return;
    this.sending?.attempts.abort();
    this.sending = undefined;
    if (game && pending) void this.deliver(game, pending);
  }

  private async deliver(game: Game, order: Order): Promise<void> {
    const { idempotencyKey } = order;
    this.sending = { idempotencyKey, attempts: new AbortController() };
    const { signal } = this.sending.attempts;
    const client = this.environment.clientFor(game);
    const outcome = await withRetries((options) => request(client, game, order, options), {
      signal,
      idempotencyKey,
      timeoutMs: timeoutFor(game) + (game.thinkMs ?? 0),
      onTransient: (transient) => this.dispatch({ type: 'delayed', transient }),
    });
    if (!outcome) return;
    // A refusal suggests that the page's copy is stale. Catching up comes first, since it would clear the refusal.
    if ('refusal' in outcome) await this.fetchGame();
    if (signal.aborted) return;
    this.dispatch('answer' in outcome ? { type: 'answered', game: outcome.answer } : { type: 'refused', ...outcome });
  }

  private readIfQuiet(): void {
    if (performance.now() - this.lastUpdateAt >= this.longestQuietMs()) void this.read();
  }

  private longestQuietMs(): number {
    const model = this.model.value;
    if (!model.game) return QUIET_MS.urgent;
    if (!this.environment.mayStream()) {
      // A hidden tab shows only its title, which only an online opponent's move would change.
      return model.game.opponent === 'online' && model.game.status === 'C' ? QUIET_MS.hidden : QUIET_MS.calm;
    }
    if (!isInSync(model) || model.transient) return QUIET_MS.urgent;
    // A stream can die silently, so poll within a twentieth of a player's time.
    return Math.max(QUIET_MS.urgent, Math.min(QUIET_MS.calm, shortestClockMs(model.game) / 20));
  }
}

/** Sends a change with `If-Match`, so that it cannot apply to a position that the player did not see. */
function request(client: Client, { id, opponent }: Game, { change, version }: Order, options: CallOptions) {
  const asSeen = { ...options, ifVersion: version };
  if (change.kind === 'move') return client.move(id, change.cell, asSeen);
  if (change.kind === 'choose') return client.choose(id, change.take, asSeen);
  // A player may resign any position, but at one screen the position decides who resigns.
  return client[change.kind](id, change.kind === 'resign' && opponent !== 'local' ? options : asSeen);
}

function timeoutFor(game: Game | null): number {
  return game?.deadline ? TIMED_GAME_TIMEOUT_MS : TIMEOUT_MS;
}

/** The least time that either side has for a move. */
function shortestClockMs({ status, moveSeconds, timeLeft }: Game): number {
  if (status !== 'C') return Infinity;
  return Math.min((moveSeconds ?? Infinity) * 1000, timeLeft?.host ?? Infinity, timeLeft?.guest ?? Infinity);
}
