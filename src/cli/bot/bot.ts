import { setMaxListeners } from 'node:events';
import { createClient, InarowError, type Client, type Game, type Mark, type Tournament } from '../../client/index.js';
import { persist } from './persist.js';
import { Table, type Host } from './table.js';
import type { Thinker } from './thinker.js';
import { allowanceMs, ServerClock, timeForTurn, type TurnTime } from './time.js';
import { describeGame, describeResult } from './words.js';

export interface BotOptions {
  url: string;
  player: { id: string; token: string };
  /** A tournament that the player has joined. The bot then plays only its games, and ends with it. */
  tournamentId: string | null;
  thinker: Thinker;
  /** The most to think about one move. */
  thinkMs: number;
  say: (line: string) => void;
  warn: (line: string) => void;
}

export const MOST_GAMES = 8;
/** Anyone can send challenges, so only the newest wait for a free table. */
const MOST_WAITING_CHALLENGES = 100;
/** Without a clock nothing ends a game whose other side has gone. After this long it stops holding others up. */
const IDLE_MS = 10 * 60_000;

/** A player that follows its one stream, and keeps a table for each of its games. */
export class Bot {
  private readonly client: Client;
  private readonly clock = new ServerClock();
  private readonly tables = new Map<string, Table>();
  /** Oldest first. */
  private readonly challenges = new Map<string, Game>();
  /** Until a new stream has told all that is under way, the games that it has told. */
  private toldSoFar: Set<string> | null = null;
  private isConnectionLost = false;
  /** The finished tournament, or null if it was deleted. */
  private tournamentEnd: Tournament | null | undefined;
  private readonly stopped = new AbortController();
  private fault: unknown = null;

  constructor(private readonly options: BotOptions) {
    const send = async (request: Request) => {
      const response = await fetch(request);
      this.clock.guess(response.headers.get('Date'));
      return response;
    };
    this.client = createClient({ baseUrl: options.url, token: options.player.token, fetch: send });
    setMaxListeners(0, this.stopped.signal);
  }

  /** Plays until `stop` is called or the tournament ends, and gives the tournament if it has finished. */
  async run(): Promise<Tournament | null> {
    const stopFollowing = this.client.followMe({
      onConnection: (isOpen) => this.onConnection(isOpen),
      onGame: (game) => this.onGame(game),
      onDeleted: (id) => this.drop(id),
      onReady: () => this.onReady(),
      onTournament: ({ id, state }) => {
        const isOver = state !== 'open' && state !== 'running';
        if (isOver && id === this.options.tournamentId) this.checkTournament(id).catch(this.fail);
      },
      onPing: (now) => {
        this.clock.doubt();
        this.clock.learn(now.getTime());
        this.takeChallenges();
      },
      onError: this.fail,
    });
    await new Promise((ended) => this.stopped.signal.addEventListener('abort', ended));
    stopFollowing();
    for (const table of this.tables.values()) table.leave();
    if (this.fault !== null) throw this.fault as Error;
    return this.tournamentEnd ?? null;
  }

  /** Its games go on without it. A bot with the same token takes them up again. */
  stop(): void {
    this.stopped.abort();
  }

  private readonly fail = (error: unknown): void => {
    if (!this.stopped.signal.aborted) this.fault = error;
    this.stop();
  };

  private onConnection(isOpen: boolean): void {
    if (!isOpen && !this.isConnectionLost) this.options.warn('The connection is lost; trying again until it is back.');
    if (isOpen && this.isConnectionLost) this.options.say('The connection is back.');
    this.isConnectionLost = !isOpen;
    this.toldSoFar = new Set();
    this.challenges.clear();
  }

  /** A new stream leaves out what ended while there was none, so that has to be asked for. */
  private onReady(): void {
    const { tournamentId } = this.options;
    for (const [id, table] of this.tables) {
      if (this.toldSoFar?.has(id)) continue;
      table.reread().then((game) => game && this.noticeEnd(game), this.fail);
    }
    this.toldSoFar = null;
    if (tournamentId !== null) this.checkTournament(tournamentId).catch(this.fail);
    this.takeChallenges();
  }

  private onGame(game: Game): void {
    const { player, tournamentId } = this.options;
    if (this.toldSoFar) this.toldSoFar.add(game.id);
    else this.clock.learn(Date.parse(game.updatedAt));
    if (tournamentId !== null && game.tournamentId !== tournamentId) return;

    this.challenges.delete(game.id);
    const table = this.tables.get(game.id);
    if (table) {
      table.update(game);
      this.noticeEnd(game);
    } else if (game.status === 'C' && game.guest !== null) {
      this.sitDown(game);
    } else if (game.status === 'C' && game.reservedFor === player.id) {
      const [oldest] = this.challenges.set(game.id, game).keys();
      if (this.challenges.size > MOST_WAITING_CHALLENGES) this.challenges.delete(oldest);
      this.takeChallenges();
    }
  }

  private takeChallenges(): void {
    if (this.toldSoFar || this.stopped.signal.aborted) return;
    const idleSince = this.clock.now() - IDLE_MS;
    const isIdle = ({ game, side }: Table) =>
      game.deadline === null && game.guest !== null && game.turn !== side && Date.parse(game.updatedAt) < idleSince;
    const idle = [...this.tables.values()].filter(isIdle);
    for (const { game } of idle) this.options.thinker.release(game.id);
    for (const [id, challenge] of this.challenges) {
      if (this.tables.size - idle.length >= MOST_GAMES) break;
      this.challenges.delete(id);
      this.sitDown(challenge);
    }
  }

  private sitDown(game: Game): void {
    const { player, thinker, warn } = this.options;
    const host: Host = {
      client: this.client,
      thinker,
      warn,
      timeFor: (current, side) => this.timeFor(current, side),
      onGone: (table) => this.drop(table.game.id),
      onFault: this.fail,
    };
    const table = new Table(game, game.host?.id === player.id ? '*' : '#', host);
    this.tables.set(game.id, table);
    table.update(game);
  }

  /** Where games have to wait for the thinker, all of them must get their turn within the tightest clock. */
  private timeFor(game: Game, side: Mark): TurnTime {
    const { thinker, thinkMs } = this.options;
    const rounds = Math.ceil(this.tables.size / thinker.capacity);
    const allowances = rounds > 1 ? [...this.tables.values()].map((each) => allowanceMs(each.game, each.side)) : [];
    return timeForTurn(game, side, this.clock.now(), Math.min(thinkMs, ...allowances.map((ms) => ms / rounds)));
  }

  /** Only the stream ends a table. After an answer, the stream might still bring an older version, and reopen it. */
  private noticeEnd(game: Game): void {
    const side = this.tables.get(game.id)?.side;
    if (game.status === 'C' || side === undefined) return;
    if (game.guest !== null) this.options.say(`${describeGame(game, side)}: ${describeResult(game, side)}.`);
    this.drop(game.id);
  }

  private drop(id: string): void {
    this.tables.get(id)?.leave();
    this.tables.delete(id);
    this.challenges.delete(id);
    this.takeChallenges();
    this.endIfDone();
  }

  private async checkTournament(id: string): Promise<void> {
    try {
      const tournament = await persist((options) => this.client.getTournament(id, options), this.stopped.signal);
      if (tournament.state === 'finished') this.tournamentEnd = tournament;
    } catch (error) {
      if (!(error instanceof InarowError) || error.code !== 'tournament-not-found') throw error;
      if (this.tournamentEnd === undefined) this.options.say('The tournament has been deleted.');
      this.tournamentEnd ??= null;
    }
    this.endIfDone();
  }

  /** The games of a deleted tournament stay, so they are played out first. */
  private endIfDone(): void {
    if (this.tournamentEnd !== undefined && this.tables.size === 0) this.stop();
  }
}
