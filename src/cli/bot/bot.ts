import { setMaxListeners } from 'node:events';
import { createClient, InarowError, type Client, type Game, type Mark, type Tournament } from '../../client/index.js';
import { pause, retry } from '../../client/retry.js';
import { BotGame, type BotContext } from './bot-game.js';
import type { Thinker } from './thinker.js';
import { firstTimeoutMs, allowanceMs, quietMsBetweenGames, ServerClock, timeForTurn, type TurnTime } from './time.js';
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
/** Caps the queue of challenges, since anyone can send them. The oldest is dropped. */
const MOST_WAITING_CHALLENGES = 100;
/** A game without a clock stops counting towards `MOST_GAMES` once its opponent has been idle this long. */
const IDLE_MS = 10 * 60_000;

/** An online player that follows its event stream, and keeps a `BotGame` for each of its games. */
export class Bot {
  private readonly client: Client;
  private readonly clock = new ServerClock();
  private readonly games = new Map<string, BotGame>();
  /** Challenges not yet answered, oldest first. */
  private readonly challenges = new Map<string, Game>();
  /** The ids of the games in a new stream's initial snapshot. Null once the snapshot is complete. */
  private snapshotIds: Set<string> | null = null;
  private isConnectionLost = false;
  /** The finished tournament, or null if it was deleted. */
  private tournamentEnd: Tournament | null | undefined;
  private readonly stopped = new AbortController();
  private stopFollowing: (() => void) | undefined;
  private failure: unknown = null;

  constructor(private readonly options: BotOptions) {
    const send = async (request: Request) => {
      const response = await fetch(request);
      this.clock.syncToHeader(response.headers.get('Date'));
      return response;
    };
    this.client = createClient({ baseUrl: options.url, token: options.player.token, fetch: send });
    setMaxListeners(0, this.stopped.signal);
  }

  /** Plays until `stop` is called or the tournament ends, and gives the tournament if it has finished. */
  async run(): Promise<Tournament | null> {
    const { tournamentId } = this.options;
    this.follow();
    if (tournamentId !== null) this.pollBetweenGames(tournamentId).catch(this.fail);
    await new Promise((ended) => this.stopped.signal.addEventListener('abort', ended));
    this.stopFollowing?.();
    for (const botGame of this.games.values()) botGame.leave();
    if (this.failure !== null) throw this.failure as Error;
    return this.tournamentEnd ?? null;
  }

  /** Stops the bot without resigning. A bot with the same token can resume its games. */
  stop(): void {
    this.stopped.abort();
  }

  /** Opens the stream, or replaces one that has died. */
  private follow(): void {
    this.stopFollowing?.();
    if (this.stopped.signal.aborted) return;
    this.stopFollowing = this.client.followMe({
      onConnection: (isOpen) => this.onConnection(isOpen),
      onGame: (game) => this.onGame(game),
      onDeleted: (id) => this.drop(id),
      onReady: () => this.onReady(),
      onTournament: ({ id, state }) => {
        const isOver = state !== 'open' && state !== 'running';
        if (isOver && id === this.options.tournamentId) this.checkTournament(id).catch(this.fail);
      },
      onPing: (now) => {
        this.clock.allowResync();
        this.clock.syncToEvent(now.getTime());
        this.takeChallenges();
      },
      onError: this.fail,
    });
  }

  private readonly fail = (error: unknown): void => {
    if (!this.stopped.signal.aborted) this.failure = error;
    this.stop();
  };

  private onConnection(isOpen: boolean): void {
    if (!isOpen && !this.isConnectionLost) this.options.warn('The connection is lost; trying again until it is back.');
    if (isOpen && this.isConnectionLost) {
      this.options.say('The connection is back.');
      this.endBreak();
    }
    this.isConnectionLost = !isOpen;
    this.snapshotIds = new Set();
    this.challenges.clear();
  }

  /** Refetches the games missing from the stream's snapshot, which omits what ended while disconnected. */
  private onReady(): void {
    const { tournamentId } = this.options;
    for (const [id, botGame] of this.games) {
      if (this.snapshotIds?.has(id)) continue;
      botGame.reread().then((game) => game && this.noticeEnd(game), this.fail);
    }
    this.snapshotIds = null;
    if (tournamentId !== null) this.checkTournament(tournamentId).catch(this.fail);
    this.takeChallenges();
  }

  private onGame(game: Game): void {
    const { player, tournamentId } = this.options;
    if (this.snapshotIds) this.snapshotIds.add(game.id);
    else this.clock.syncToEvent(Date.parse(game.updatedAt));
    if (tournamentId !== null && game.tournamentId !== tournamentId) return;

    this.challenges.delete(game.id);
    const botGame = this.games.get(game.id);
    if (botGame) {
      botGame.update(game);
      this.noticeEnd(game);
    } else if (game.status === 'C' && game.guest !== null) {
      this.startGame(game);
    } else if (game.status === 'C' && game.reservedFor === player.id) {
      const [oldest] = this.challenges.set(game.id, game).keys();
      if (this.challenges.size > MOST_WAITING_CHALLENGES) this.challenges.delete(oldest);
      this.takeChallenges();
    }
  }

  private takeChallenges(): void {
    if (this.snapshotIds || this.stopped.signal.aborted) return;
    const idleSince = this.clock.now() - IDLE_MS;
    const isIdle = ({ game, side }: BotGame) =>
      game.deadline === null && game.guest !== null && game.turn !== side && Date.parse(game.updatedAt) < idleSince;
    const idle = [...this.games.values()].filter(isIdle);
    for (const { game } of idle) this.options.thinker.release(game.id);
    for (const [id, challenge] of this.challenges) {
      if (this.games.size - idle.length >= MOST_GAMES) break;
      this.challenges.delete(id);
      this.startGame(challenge);
    }
  }

  private startGame(game: Game): void {
    const { player, thinker, warn } = this.options;
    const context: BotContext = {
      client: this.client,
      thinker,
      warn,
      timeFor: (current, side) => this.timeFor(current, side),
      onGone: (botGame) => this.drop(botGame.game.id),
      onStreamDead: () => this.follow(),
      onError: this.fail,
    };
    const botGame = new BotGame(game, game.host?.id === player.id ? '*' : '#', context);
    this.games.set(game.id, botGame);
    botGame.update(game);
  }

  /** A turn's time. When games queue for the thinker, all of them must get a turn within the tightest clock. */
  private timeFor(game: Game, side: Mark): TurnTime {
    const { thinker, thinkMs } = this.options;
    const rounds = Math.ceil(this.games.size / thinker.capacity);
    const allowances = rounds > 1 ? [...this.games.values()].map((each) => allowanceMs(each.game, each.side)) : [];
    return timeForTurn(game, side, this.clock.now(), Math.min(thinkMs, ...allowances.map((ms) => ms / rounds)));
  }

  /** Drops a finished game. Not called for a move's response, after which a stale event could reopen the game. */
  private noticeEnd(game: Game): void {
    const side = this.games.get(game.id)?.side;
    if (game.status === 'C' || side === undefined) return;
    if (game.guest !== null) this.options.say(`${describeGame(game, side)}: ${describeResult(game, side)}.`);
    if (game.outcome?.reason === 'abandoned') this.endBreak();
    this.drop(game.id);
  }

  /** A tournament with `dropIn` puts a player who misses a game on a break. */
  private endBreak(): void {
    const { tournamentId } = this.options;
    if (tournamentId === null) return;
    const resuming = retry((options) => this.client.resumeTournament(tournamentId, options), {
      signal: this.stopped.signal,
    });
    // A refusal means that the tournament has no breaks, or that the bot is out of it.
    resuming.catch((error: unknown) => error instanceof InarowError || this.fail(error));
  }

  private drop(id: string): void {
    this.games.get(id)?.leave();
    this.games.delete(id);
    this.challenges.delete(id);
    this.takeChallenges();
    this.endIfDone();
  }

  private async checkTournament(id: string): Promise<void> {
    const tournament = await this.readTournament(id);
    if (tournament?.state === 'finished') this.tournamentEnd = tournament;
    if (!tournament && this.tournamentEnd === undefined) {
      this.options.say('The tournament has been deleted.');
      this.tournamentEnd = null;
    }
    this.endIfDone();
  }

  /** Null if the tournament has been deleted. */
  private async readTournament(id: string): Promise<Tournament | null> {
    try {
      return await retry((options) => this.client.getTournament(id, options), { signal: this.stopped.signal });
    } catch (error) {
      if (error instanceof InarowError && error.code === 'tournament-not-found') return null;
      throw error;
    }
  }

  /** A tournament's game starts its clock at once, so the bot must find it even if the stream has died silently. */
  private async pollBetweenGames(id: string): Promise<void> {
    const { signal } = this.stopped;
    const tournament = await this.readTournament(id);
    while (tournament && !signal.aborted) {
      const quiet = quietMsBetweenGames(tournament);
      await pause(quiet, signal);
      if ([...this.games.values()].some(({ game }) => game.status === 'C')) continue;
      const { items } = await retry((options) => this.client.myGames({ finished: false }, options), {
        signal,
        firstTimeoutMs: firstTimeoutMs(quiet),
      });
      if (items.some((game) => game.tournamentId === id && !this.games.has(game.id))) this.follow();
    }
  }

  /** Stops once the tournament has ended and no game is left, since a deleted tournament's games go on. */
  private endIfDone(): void {
    if (this.tournamentEnd !== undefined && this.games.size === 0) this.stop();
  }
}
