import type { Response } from 'express';
import type { GameState } from '../game/game.js';
import { viewOf } from '../service/games/view.js';
import type { Player } from '../service/players/store.js';
import type { GameServices } from '../service/services.js';
import { StreamCounts, type StreamLimits } from './limits/stream-counts.js';
import { authenticate } from './request/authenticate.js';
import { isCacheable } from './request/conditions.js';

const PING_MS = 15_000;
/** A stream with this many unsent bytes is closed, as its client has stopped reading. One game is at most 30 KB. */
const MAX_UNSENT_BYTES = 256 * 1024;

/** The open server-sent event streams, and the long polls, which count as streams in the limits. */
export class EventStreams {
  /** Each open response, with the function that ends it at shutdown. */
  private readonly open = new Map<Response, () => void>();
  private readonly counts: StreamCounts;
  /** Caches each game's serialised event, so that it is built once however many streams send it. */
  private readonly events = new WeakMap<GameState, Buffer>();
  private isClosing = false;

  constructor(
    private readonly services: GameServices,
    limits: StreamLimits,
  ) {
    this.counts = new StreamCounts(limits);
  }

  get count(): number {
    return this.open.size;
  }

  /** Resolves once the stream has begun. It then runs until either side closes it. */
  async followGame(id: string, lastEventId: string | undefined, response: Response): Promise<void> {
    const isOwn = await this.isOwnGame(id, response);
    if (response.req.socket.destroyed) return;
    this.holdStream(response, { isOwn });
    const seen = { isDeleted: false };
    const sayDeleted = () => {
      send(response, event('deleted', { id }));
      response.end();
    };
    const unfollow = this.services.feed.follow(id, {
      changed: (game) => {
        const isKnown = !response.headersSent && String(game.version) === lastEventId && isCacheable(game);
        send(response, isKnown ? ': up to date\n\n' : this.eventFor(game));
      },
      deleted: () => {
        // A deletion before the first event is only noted, since the read below may still answer 404.
        seen.isDeleted = true;
        if (response.headersSent) sayDeleted();
      },
    });
    response.once('close', unfollow);

    // Read after following, so that no change can fall between the two.
    this.services.feed.sendToFollowers(await this.services.games.read(id));
    if (seen.isDeleted) sayDeleted();
    this.endIfUnwanted(response);
  }

  /** Resolves once the player's unfinished games and tournaments have been sent. */
  async followPlayer(player: Player, response: Response): Promise<void> {
    if (response.req.socket.destroyed) return;
    this.holdStream(response, { isOwn: true });
    const close = () => void response.end();
    send(response, ': open\n\n');
    this.endIfUnwanted(response);
    const { started, stop } = this.services.feed.players.follow(player.id, {
      changed: (game) => send(response, this.eventFor(game)),
      deleted: (id) => send(response, event('deleted', { id })),
      tournament: (id, state) => send(response, event('tournament', { id, state })),
      drained: () => drained(response),
      // The stream also closes if the database is down, and the client then reconnects.
      checkToken: () => authenticate(response.req).then(() => undefined, close),
      close,
    });
    response.once('close', stop);
    await started;
    send(response, event('ready', {}));
  }

  /** Long polling: resolves when a game's version is not `after`, when it is deleted, or after `seconds`. */
  async waitForChange(id: string, after: number, seconds: number, response: Response): Promise<void> {
    const { games, feed } = this.services;
    if (seconds === 0 || (await games.read(id)).version !== after) return;
    const isOwn = await this.isOwnGame(id, response);
    if (response.req.socket.destroyed || this.isClosing) return;
    await new Promise<void>((resolve, reject) => {
      this.hold(response, { isOwn }, resolve);
      const timer = setTimeout(resolve, seconds * 1000);
      const unfollow = feed.follow(id, { changed: ({ version }) => version === after || resolve(), deleted: resolve });
      response.once('close', () => {
        clearTimeout(timer);
        unfollow();
        resolve();
      });
      // Read again after following, so that no change can fall between the two.
      games.read(id).then((game) => feed.sendToFollowers(game), reject);
    });
  }

  /** Ends every stream and long poll, at shutdown. Clients then reconnect. */
  closeAll(): void {
    this.isClosing = true;
    for (const end of this.open.values()) end();
  }

  private async isOwnGame(id: string, { req: { user } }: Response): Promise<boolean> {
    return user !== null && this.services.clocks.isRunningFor(user.id, id);
  }

  private hold(response: Response, place: { isOwn: boolean }, end: () => void): void {
    this.counts.take(response, place);
    this.open.set(response, end);
    response.once('close', () => this.open.delete(response));
  }

  private holdStream(response: Response, place: { isOwn: boolean }): void {
    this.hold(response, place, () => response.headersSent && response.end());
    const ping = () => send(response, event('ping', { now: new Date(this.services.store.now()).toISOString() }));
    const pinging = setInterval(ping, PING_MS);
    response.once('close', () => clearInterval(pinging));
  }

  private endIfUnwanted(response: Response): void {
    if (response.req.method === 'HEAD' || this.isClosing) response.end();
  }

  private eventFor(game: GameState): Buffer {
    const bytes = this.events.get(game) ?? Buffer.from(event('game', viewOf(game), game.version));
    this.events.set(game, bytes);
    return bytes;
  }
}

function event(name: string, data: object, id?: number): string {
  return `event: ${name}\n${id === undefined ? '' : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}

function drained(response: Response): Promise<void> {
  if (!response.writableNeedDrain) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = () => {
      response.off('drain', finish).off('close', finish);
      resolve();
    };
    response.on('drain', finish).on('close', finish);
  });
}

function send(response: Response, text: string | Buffer): void {
  if (response.writableEnded) return;
  if (!response.headersSent) {
    response.writeHead(200, {
      'Content-Type': 'text/event-stream; charset=utf-8',
      'Cache-Control': 'no-cache, no-transform',
      // Without this, nginx holds events back until its buffer fills.
      'X-Accel-Buffering': 'no',
    });
  }
  if (response.writableLength > MAX_UNSENT_BYTES) response.destroy();
  else response.write(text);
}
