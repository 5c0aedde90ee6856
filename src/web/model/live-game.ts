import type { CallOptions, Client, Game } from '../../client/index.js';
import { isInStep, maySend, modelOf, update, type Change, type GameModel, type News } from './game-model.js';
import { PATIENCE_MS, persist, tryOnce } from './retry.js';
import { Store } from './store.js';

/** What a live game needs of its surroundings. */
export interface Connection {
  /** A client that acts for this browser's side of the game. Without a game, or a seat in it, it has no token. */
  clientFor(game: Game | null): Client;
  /** A browser allows a site six connections, so streams in hidden tabs could leave none for a move. */
  mayStream(): boolean;
  onServerTime(now: Date): void;
}

const TICK_MS = 250;
const PATIENCE_ON_THE_CLOCK_MS = 2000;

/** How long a game may go without news before it is read. */
const QUIET_MS = { urgent: 1000, hidden: 2000, calm: 20_000 };

/** Keeps the model of a game current, and sends its changes. It knows no rules: the server decides everything. */
export class LiveGame {
  readonly model: Store<GameModel>;
  private readonly stopped = new AbortController();
  private readonly ticker = setInterval(() => this.readIfQuiet(), TICK_MS);
  private sending: AbortController | undefined;
  private stopStream: (() => void) | undefined;
  private isReading = false;
  private lastNewsAt = performance.now();

  constructor(
    readonly id: string,
    private readonly connection: Connection,
    known: Game | null = null,
  ) {
    this.model = new Store(modelOf(known));
    this.reconnect();
  }

  async send(change: Change): Promise<void> {
    const { game } = this.model.value;
    if (!game || !maySend(this.model.value, change.kind)) return;
    this.sending?.abort();
    const { signal } = (this.sending = new AbortController());
    this.hear({ type: 'sent', change });

    const client = this.connection.clientFor(game);
    const outcome = await persist((options) => request(client, game, change, options), {
      signal,
      patienceMs: patienceWith(game) + (game.thinkMs ?? 0),
      onTrouble: (trouble) => this.hear({ type: 'delayed', trouble }),
    });
    if (!outcome || signal.aborted) return;
    if ('answer' in outcome) return this.hear({ type: 'answered', game: outcome.answer });
    this.hear({ type: 'refused', refusal: outcome.refusal });
    // The page offers only what its game allows, so a refusal suggests that its game is not the server's.
    await this.read();
  }

  /** Takes in the answer to a call that was made elsewhere, such as joining. */
  learn(game: Game): void {
    this.hear({ type: 'learned', game });
  }

  /** Asks the server for the game, and replaces a stream that has not told the same. */
  async read(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    const shownBefore = this.model.value.game;
    const { signal } = this.stopped;
    const ask = (client: Client) =>
      tryOnce((options) => client.getGame(this.id, options), patienceWith(shownBefore), signal);
    // With a token, others at the same address cannot use up the player's requests. But reading needs none.
    let outcome = await ask(this.connection.clientFor(shownBefore));
    if ('refusal' in outcome) outcome = await ask(this.connection.clientFor(null));
    this.isReading = false;

    if ('refusal' in outcome) {
      // Only the server can say that a game is gone. A refusal without a problem document is a proxy's.
      return this.hear(outcome.refusal.problem ? { type: 'gone' } : { type: 'readFailed', trouble: 'unreachable' });
    }
    if ('trouble' in outcome) return this.hear({ type: 'readFailed', trouble: outcome.trouble });
    this.hear({ type: 'read', game: outcome.answer, shownBefore });
    if (!isInStep(this.model.value)) this.reconnect();
  }

  /** Drops the stream, and opens a new one if it may. */
  reconnect(): void {
    this.stopStream?.();
    this.hear({ type: 'streamLost' });
    if (this.stopped.signal.aborted || !this.connection.mayStream()) return;
    this.stopStream = this.connection.clientFor(this.model.value.game).follow(this.id, {
      onGame: (game) => this.hear({ type: 'streamed', game }),
      onConnection: (isOpen) => isOpen || this.hear({ type: 'streamLost' }),
      onPing: (now) => this.connection.onServerTime(now),
      onDeleted: () => this.hear({ type: 'gone' }),
      onError: () => void this.read(),
    });
  }

  stop(): void {
    this.stopped.abort();
    this.sending?.abort();
    this.stopStream?.();
    clearInterval(this.ticker);
  }

  private hear(news: News): void {
    if (this.stopped.signal.aborted) return;
    if ('game' in news || news.type === 'readFailed') this.lastNewsAt = performance.now();
    this.model.set(update(this.model.value, news));
    if (!this.model.value.pending) this.sending?.abort();
  }

  private readIfQuiet(): void {
    if (performance.now() - this.lastNewsAt >= this.longestQuietMs()) void this.read();
  }

  private longestQuietMs(): number {
    const model = this.model.value;
    if (!model.game) return QUIET_MS.urgent;
    if (!this.connection.mayStream()) {
      // Only the tab's title shows, and only an opponent's move would change it.
      return model.game.opponent === 'online' && model.game.status === 'C' ? QUIET_MS.hidden : QUIET_MS.calm;
    }
    if (!isInStep(model) || model.trouble) return QUIET_MS.urgent;
    // A stream can die without a sign. Finding that out may cost a twentieth of the time that a player has.
    return Math.max(QUIET_MS.urgent, Math.min(QUIET_MS.calm, shortestClockMs(model.game) / 20));
  }
}

/** Each change but resigning names the version that the player saw, so that it cannot land on another position. */
function request(client: Client, { id, version }: Game, change: Change, options: CallOptions): Promise<Game> {
  const asSeen = { ...options, ifVersion: version };
  if (change.kind === 'move') return client.move(id, change.cell, asSeen);
  if (change.kind === 'choose') return client.choose(id, change.take, asSeen);
  return client[change.kind](id, change.kind === 'resign' ? options : asSeen);
}

function patienceWith(game: Game | null): number {
  return game?.deadline ? PATIENCE_ON_THE_CLOCK_MS : PATIENCE_MS;
}

/** The least time that either side has for a move. */
function shortestClockMs({ status, moveSeconds, timeLeft }: Game): number {
  if (status !== 'C') return Infinity;
  return Math.min((moveSeconds ?? Infinity) * 1000, timeLeft?.host ?? Infinity, timeLeft?.guest ?? Infinity);
}
