import { randomUUID } from 'node:crypto';
import { InarowError, type CallOptions, type Client, type Game, type Mark } from '../../client/index.js';
import { retry, withTimeout } from '../../client/retry.js';
import { cellAt, pointOf } from '../../rules/board.js';
import { replay } from '../../rules/position.js';
import { planInstantly } from './engine-thinker.js';
import type { Plan, ThinkRequest, Thinker } from './thinker.js';
import { clockOf, firstTimeoutMs, quietMs, type TurnTime } from './time.js';
import { causeOf, describeGame } from './words.js';

export interface BotContext {
  client: Client;
  thinker: Thinker;
  timeFor: (game: Game, side: Mark) => TurnTime;
  warn: (line: string) => void;
  /** Called when the game was deleted or cannot be joined, which no event may report. */
  onGone: (botGame: BotGame) => void;
  /** Called when reading the game has found a change that the stream did not bring. */
  onStreamDead: () => void;
  onError: (error: unknown) => void;
}

type Change = (options: CallOptions) => Promise<Game>;

/**
 * Plays one of the bot's games, from the challenge to the end, always acting on the newest version. Every change is
 * sent with `If-Match`, so a retry can never make a second move.
 */
export class BotGame {
  private isActing = false;
  /** The version at which the server refused the bot's action. Trying again at that version would loop. */
  private refusedVersion = 0;
  private quietTimer: NodeJS.Timeout | undefined;
  private readonly left = new AbortController();

  constructor(
    public game: Game,
    readonly side: Mark,
    private readonly context: BotContext,
  ) {}

  /** Takes the game from an event or a response. Those can arrive out of order, so older versions are ignored. */
  update(game: Game): void {
    if (game.version > this.game.version) this.game = game;
    if (!this.isActing) this.act().catch(this.context.onError);
    this.pollWhenQuiet();
  }

  leave(): void {
    this.left.abort();
    clearTimeout(this.quietTimer);
    this.context.thinker.release(this.game.id);
  }

  /** A stream can die silently, and its own watchdog is too slow for a short clock. */
  private pollWhenQuiet(): void {
    clearTimeout(this.quietTimer);
    const { game, side } = this;
    if (this.left.signal.aborted || game.deadline === null || game.turn === side) return;
    this.quietTimer = setTimeout(() => void this.poll().catch(this.context.onError), quietMs(game, side));
  }

  private async poll(): Promise<void> {
    const game = await this.read();
    if (!game) return;
    if (game.version > this.game.version) this.context.onStreamDead();
    this.update(game);
  }

  private async act(): Promise<void> {
    this.isActing = true;
    try {
      for (let action = this.nextAction(); action; action = this.nextAction()) {
        const { game } = this;
        await action(game).catch((error: unknown) => this.recover(game, error));
      }
    } catch (error) {
      if (!this.left.signal.aborted) throw error;
    } finally {
      this.isActing = false;
    }
  }

  private nextAction(): ((game: Game) => Promise<void>) | null {
    const { status, version, guest, offer, actionsFor } = this.game;
    const actions = this.side === '*' ? actionsFor.host : actionsFor.guest;
    if (this.left.signal.aborted || status !== 'C' || version === this.refusedVersion) return null;
    if (guest === null) return (game) => this.answerChallenge(game);
    // A move also turns an offer down.
    if (actions.includes('move') || actions.includes('choose')) return (game) => this.playTurn(game);
    return offer && offer.by !== this.side ? (game) => this.turnDownOffer(game) : null;
  }

  private async answerChallenge(game: Game): Promise<void> {
    const { client, thinker, warn } = this.context;
    const reason = await thinker.prepare(game.id, game);
    this.left.signal.throwIfAborted();
    if (reason !== null) warn(`${describeGame(game, this.side)} cannot be played: ${reason}.`);
    await this.send(game, (options) => (reason === null ? client.join : client.decline)(game.id, options));
  }

  private async turnDownOffer(game: Game): Promise<void> {
    const { dismissDraw, dismissTakeback } = this.context.client;
    await this.send(game, (options) => (game.offer?.kind === 'draw' ? dismissDraw : dismissTakeback)(game.id, options));
  }

  private async playTurn(game: Game): Promise<void> {
    const { client } = this.context;
    const { take, stones } = await this.plan(game);
    const changes = stones.map((cell): Change => {
      const { row, col } = pointOf(game.rules, cell);
      return (options) => client.move(game.id, { row: row + game.origin, col: col + game.origin }, options);
    });
    if (take !== null) changes.unshift((options) => client.choose(game.id, take, options));

    let latest = game;
    for (const change of changes) {
      // A turn of several requests uses idempotency keys, so that it can go on after a lost response.
      latest = await this.send(latest, change, changes.length > 1 ? randomUUID() : undefined);
    }
  }

  /** Asks the thinker for a plan. If it fails or is late, falls back to level easy, to avoid losing on time. */
  private async plan(game: Game): Promise<Plan> {
    const { thinker, timeFor, warn } = this.context;
    const { id: gameId, rules, first, moves, origin } = game;
    const { thinkMs, timeoutMs } = timeFor(game, this.side);
    const cells = moves.map(({ row, col }) => cellAt(rules, row - origin, col - origin));
    const request: ThinkRequest = {
      gameId,
      position: replay(rules, first, cells),
      isSwap2: game.choices.length > 0 || (game.openingRule !== null && moves.length === 0),
      thinkMs,
      leftMs: clockOf(game, this.side),
      signal: this.left.signal,
    };
    try {
      return await withTimeout((signal) => thinker.think({ ...request, signal }), timeoutMs, this.left.signal);
    } catch (error) {
      this.left.signal.throwIfAborted();
      warn(`${describeGame(game, this.side)}: ${causeOf(error)}; playing this turn at level easy.`);
      return planInstantly(request, 'easy');
    }
  }

  private async send({ version }: Game, change: Change, idempotencyKey?: string): Promise<Game> {
    const answer = await this.call(({ signal }) => change({ ifVersion: version, idempotencyKey, signal }));
    this.update(answer);
    return answer;
  }

  private call(send: (options: CallOptions) => Promise<Game>): Promise<Game> {
    return retry(send, { signal: this.left.signal, firstTimeoutMs: firstTimeoutMs(quietMs(this.game, this.side)) });
  }

  /** Handles a refused action. Mostly the game has just changed, so this warns only if its version is the same. */
  private async recover(game: Game, refusal: unknown): Promise<void> {
    if (!(refusal instanceof InarowError)) throw refusal;
    const current = this.game === game ? await this.reread() : this.game;
    if (current?.version !== game.version) return;
    this.refusedVersion = game.version;
    this.context.warn(`${describeGame(game, this.side)}: ${causeOf(refusal)}`);
    if (game.guest === null) this.context.onGone(this);
  }

  /** The game as the server has it now, or null if it has been deleted. */
  async reread(): Promise<Game | null> {
    const game = await this.read();
    if (game) this.update(game);
    return game && this.game;
  }

  private async read(): Promise<Game | null> {
    try {
      return await this.call((options) => this.context.client.getGame(this.game.id, options));
    } catch (error) {
      if (this.left.signal.aborted) return null;
      if (!(error instanceof InarowError) || error.code !== 'game-not-found') throw error;
      this.context.onGone(this);
      return null;
    }
  }
}
