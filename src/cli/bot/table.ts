import { randomUUID } from 'node:crypto';
import { InarowError, type CallOptions, type Client, type Game, type Mark } from '../../client/index.js';
import { cellAt, pointOf } from '../../rules/board.js';
import { replay } from '../../rules/position.js';
import { planInstantly } from './engine-thinker.js';
import { persist, withDeadline } from './persist.js';
import type { Plan, Question, Thinker } from './thinker.js';
import { clockOf, type TurnTime } from './time.js';
import { causeOf, describeGame } from './words.js';

/** What a table needs of its bot. */
export interface Host {
  client: Client;
  thinker: Thinker;
  timeFor: (game: Game, side: Mark) => TurnTime;
  warn: (line: string) => void;
  /** The game will not be played, and no event need say so. */
  onGone: (table: Table) => void;
  onFault: (error: unknown) => void;
}

type Change = (options: CallOptions) => Promise<Game>;

/**
 * The bot's seat at one game, from the challenge to the end. It does whatever the newest version of the game asks of
 * it. Every change names the version that it was meant for, so sending it again can never make a second move.
 */
export class Table {
  private isActing = false;
  /** A version in which the server refused what the bot did. Doing it again would only loop. */
  private refusedVersion = 0;
  private readonly left = new AbortController();

  constructor(
    public game: Game,
    readonly side: Mark,
    private readonly host: Host,
  ) {}

  /** Takes the game from the stream or from an answer. They can overtake each other, so older versions are ignored. */
  update(game: Game): void {
    if (game.version > this.game.version) this.game = game;
    if (!this.isActing) this.act().catch(this.host.onFault);
  }

  leave(): void {
    this.left.abort();
    this.host.thinker.release(this.game.id);
  }

  private async act(): Promise<void> {
    this.isActing = true;
    try {
      for (let duty = this.nextDuty(); duty; duty = this.nextDuty()) {
        const { game } = this;
        await duty(game).catch((error: unknown) => this.recover(game, error));
      }
    } catch (error) {
      if (!this.left.signal.aborted) throw error;
    } finally {
      this.isActing = false;
    }
  }

  private nextDuty(): ((game: Game) => Promise<void>) | null {
    const { status, version, guest, turn, offer } = this.game;
    if (this.left.signal.aborted || status !== 'C' || version === this.refusedVersion) return null;
    if (guest === null) return (game) => this.answerChallenge(game);
    // A move also turns an offer down.
    if (turn === this.side) return (game) => this.playTurn(game);
    return offer && offer.by !== this.side ? (game) => this.turnDownOffer(game) : null;
  }

  private async answerChallenge(game: Game): Promise<void> {
    const { client, thinker, warn } = this.host;
    const objection = await thinker.prepare(game.id, game);
    this.left.signal.throwIfAborted();
    if (objection !== null) warn(`${describeGame(game, this.side)} cannot be played: ${objection}.`);
    await this.send(game, (options) => (objection === null ? client.join : client.decline)(game.id, options));
  }

  private async turnDownOffer(game: Game): Promise<void> {
    const { dismissDraw, dismissTakeback } = this.host.client;
    await this.send(game, (options) => (game.offer?.kind === 'draw' ? dismissDraw : dismissTakeback)(game.id, options));
  }

  private async playTurn(game: Game): Promise<void> {
    const { client } = this.host;
    const { take, stones } = await this.plan(game);
    const changes = stones.map((cell): Change => {
      const { row, col } = pointOf(game.rules, cell);
      return (options) => client.move(game.id, { row: row + game.origin, col: col + game.origin }, options);
    });
    if (take !== null) changes.unshift((options) => client.choose(game.id, take, options));

    let latest = game;
    for (const change of changes) {
      // The stones of an opening belong together. With a key, a lost answer comes again, and the rest can follow.
      latest = await this.send(latest, change, changes.length > 1 ? randomUUID() : undefined);
    }
  }

  /** The thinker's plan. If it fails or is late, a quick one, since any move is better than losing on time. */
  private async plan(game: Game): Promise<Plan> {
    const { thinker, timeFor, warn } = this.host;
    const { id: gameId, rules, first, moves, origin } = game;
    const { thinkMs, patienceMs } = timeFor(game, this.side);
    const cells = moves.map(({ row, col }) => cellAt(rules, row - origin, col - origin));
    const question: Question = {
      gameId,
      position: replay(rules, first, cells),
      isSwap2: game.choices.length > 0 || (game.openingRule !== null && moves.length === 0),
      thinkMs,
      leftMs: clockOf(game, this.side),
      signal: this.left.signal,
    };
    try {
      return await withDeadline((signal) => thinker.think({ ...question, signal }), patienceMs, this.left.signal);
    } catch (error) {
      this.left.signal.throwIfAborted();
      warn(`${describeGame(game, this.side)}: ${causeOf(error)}; playing this turn at level easy.`);
      return planInstantly(question, 'easy');
    }
  }

  private async send({ version }: Game, change: Change, idempotencyKey?: string): Promise<Game> {
    const answer = await persist(
      ({ signal }) => change({ ifVersion: version, idempotencyKey, signal }),
      this.left.signal,
    );
    this.update(answer);
    return answer;
  }

  /** A refusal mostly means that the game has moved on: by the other side, its clock, or a move whose answer was lost. */
  private async recover(game: Game, refusal: unknown): Promise<void> {
    if (!(refusal instanceof InarowError)) throw refusal;
    const current = this.game === game ? await this.reread() : this.game;
    if (current?.version !== game.version) return;
    this.refusedVersion = game.version;
    this.host.warn(`${describeGame(game, this.side)}: ${causeOf(refusal)}`);
    if (game.guest === null) this.host.onGone(this);
  }

  /** The game as the server has it now, or null if it has been deleted. */
  async reread(): Promise<Game | null> {
    try {
      this.update(await persist((options) => this.host.client.getGame(this.game.id, options), this.left.signal));
      return this.game;
    } catch (error) {
      if (this.left.signal.aborted) return null;
      if (!(error instanceof InarowError) || error.code !== 'game-not-found') throw error;
      this.host.onGone(this);
      return null;
    }
  }
}
