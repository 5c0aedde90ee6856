import {
  InarowError,
  isPassing,
  type Analysis,
  type CallOptions,
  type Cell,
  type Client,
  type Game,
} from '../client/index.js';
import { seatIn } from './identity.js';
import { api, setServerTime } from './server.js';
import { watchGame } from './watch.js';
import { describeRefusal } from './words.js';

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;
const CONNECTION_LOST = 'The connection to the server is lost. Trying again…';

/** The game on the page, and the calls that change it. It knows no rules: the server decides everything. */
export class Session {
  /** Known before the game itself, when a link is opened. */
  id: string | null = null;
  game: Game | null = null;
  /** A move that is on its way, shown at once so that the board feels quick. */
  pendingMove: Cell | null = null;
  hint: Analysis | null = null;
  /** What the page is waiting for, if anything. */
  waitingFor: 'game' | 'hint' | null = null;

  private refusal = '';
  private isConnected = true;
  private stopFollowing: (() => void) | undefined;
  private running: AbortController | undefined;

  constructor(private readonly onChange: () => void) {}

  get notice(): string {
    return this.isConnected ? this.refusal : CONNECTION_LOST;
  }

  /** Shows a game, or none, and keeps it current. */
  open(id: string | null, known: Game | null = null): void {
    if (id === this.id) return;
    this.running?.abort();
    Object.assign(this, { id, game: known, hint: null, pendingMove: null, waitingFor: null, refusal: '' });
    this.follow();
    this.onChange();
  }

  /** Called again whenever the tab is hidden or shown. */
  follow(): void {
    this.stopFollowing?.();
    this.isConnected = true;
    if (this.id === null) return;
    this.stopFollowing = watchGame(this.id, {
      onGame: (game) => this.show(game),
      onPing: (now) => setServerTime(now.getTime()),
      onDeleted: () => this.close('This game was deleted.'),
      onError: (refusal) => this.close(describeRefusal(refusal)),
      onConnection: (isOpen) => {
        this.isConnected = isOpen;
        this.onChange();
      },
    });
  }

  /** Makes a call that answers with a game, and shows that game. It replaces any call under way. */
  async start(call: (options: CallOptions) => Promise<Game>): Promise<boolean> {
    const game = await this.attempt('game', call);
    if (game) this.show(game);
    return game !== null;
  }

  /** Changes the game as it is on the screen, so that a double click is one move. */
  async change(call: (client: Client, id: string, options: CallOptions) => Promise<Game>): Promise<void> {
    const { game } = this;
    if (!game || this.waitingFor === 'game') return;
    await this.start((options) => call(api(seatIn(game)?.token), game.id, options));
  }

  async move(cell: Cell): Promise<void> {
    const ifVersion = this.game?.version;
    await this.change((client, id, options) => {
      this.pendingMove = cell;
      this.onChange();
      return client.move(id, cell, { ...options, ifVersion });
    });
  }

  async askForHint(): Promise<void> {
    const { game } = this;
    if (!game) return;
    const hint = await this.attempt('hint', ({ signal }) => api().analyseGame(game.id, undefined, { signal }));
    if (this.game === game) this.hint = hint;
    this.onChange();
  }

  async cancel(): Promise<void> {
    const { game } = this;
    if (!game) return;
    const deleted = await this.attempt('game', () => api(seatIn(game)?.token).deleteGame(game.id));
    if (deleted !== null) this.open(null);
  }

  say(text: string): void {
    this.refusal = text;
    this.onChange();
  }

  private close(reason: string): void {
    // In place of the dead link, or the Back button would lead to it again and again.
    history.replaceState(null, '', location.pathname + location.search);
    this.open(null);
    this.say(reason);
  }

  private show(game: Game): void {
    if (game.id !== this.id) return this.open(game.id, game);
    // An answer and its event can come in either order, and the first of them ends the wait.
    const isNews = game.version > (this.game?.version ?? 0);
    if (isNews) Object.assign(this, { game, hint: null, pendingMove: null, waitingFor: null });
    this.onChange();
  }

  /** Tries until the server decides. Every try has the same key, so the change happens once. Null if it is refused. */
  private async attempt<Result>(
    purpose: 'game' | 'hint',
    call: (options: CallOptions) => Promise<Result>,
  ): Promise<Result | null> {
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    const isReplaced = () => signal.aborted;
    const idempotencyKey = crypto.getRandomValues(new BigUint64Array(3)).join('-');
    Object.assign(this, { waitingFor: purpose, pendingMove: null });
    this.say('');
    while (!isReplaced()) {
      const impatience = setTimeout(() => this.waitingFor && this.say('The server has not answered yet…'), PATIENCE_MS);
      try {
        const result = await call({ idempotencyKey, signal }).finally(() => clearTimeout(impatience));
        return isReplaced() ? null : this.finish(result, '');
      } catch (error) {
        const refusal = error instanceof InarowError ? error : null;
        if (isReplaced()) break;
        if (refusal && !isPassing(refusal)) return this.finish(null, describeRefusal(refusal));
        this.say(refusal?.problem ? `${refusal.message} Trying again…` : CONNECTION_LOST);
        await new Promise((resolve) => setTimeout(resolve, refusal?.retryAfterMs ?? RETRY_MS));
      }
    }
    return null;
  }

  private finish<Result>(result: Result, refusal: string): Result {
    Object.assign(this, { waitingFor: null, refusal });
    if (refusal !== '') this.pendingMove = null;
    // After the caller has shown the result, so that the old board does not flash up first.
    setTimeout(this.onChange);
    return result;
  }
}
