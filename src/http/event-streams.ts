import type { Response } from 'express';
import type { GameState } from '../game/game.js';
import type { GameServices } from '../service/services.js';
import { viewOf } from '../service/view.js';
import { StreamPlaces, type StreamLimits } from './limits/stream-places.js';

const PING_MS = 15_000;
/** A reader this far behind has stopped reading. The largest game takes about 30 KB. */
const MAX_UNSENT_BYTES = 256 * 1024;

/** The open server-sent event streams. */
export class EventStreams {
  private readonly open = new Set<Response>();
  private readonly places: StreamPlaces;
  /** A game is written out once, however many follow it. */
  private readonly events = new WeakMap<GameState, Buffer>();
  private isClosing = false;

  constructor(
    private readonly services: GameServices,
    limits: StreamLimits,
  ) {
    this.places = new StreamPlaces(limits);
  }

  get count(): number {
    return this.open.size;
  }

  /** Resolves once the stream has begun. It then runs until either side closes it. */
  async start(id: string, lastEventId: string | undefined, response: Response): Promise<void> {
    const { user, socket } = response.req;
    const isOwn = user !== null && (await this.services.games.isOnClock(user.id, id));
    if (socket.destroyed) return;
    this.places.take(response, { isOwn });
    this.open.add(response.once('close', () => this.open.delete(response)));
    const news = { isDeleted: false };
    const sayDeleted = () => {
      send(response, event('deleted', { id }));
      response.end();
    };
    const unfollow = this.services.feed.follow(id, {
      changed: (game) => {
        const isKnown = !response.headersSent && String(game.version) === lastEventId;
        send(response, isKnown ? ': up to date\n\n' : this.eventFor(game));
      },
      deleted: () => {
        // Until the first read is back, that may still be a 404.
        news.isDeleted = true;
        if (response.headersSent) sayDeleted();
      },
    });
    const pinging = setInterval(
      () => send(response, event('ping', { now: new Date(this.services.store.now()).toISOString() })),
      PING_MS,
    );
    response.once('close', () => {
      unfollow();
      clearInterval(pinging);
    });

    // Read after following, so that no change can fall between the two.
    this.services.feed.announce(await this.services.ledger.read(id));
    if (news.isDeleted) sayDeleted();
    if (response.req.method === 'HEAD' || this.isClosing) response.end();
  }

  /** Clients take the end of a stream as the sign to reconnect. */
  closeAll(): void {
    this.isClosing = true;
    for (const response of this.open) if (response.headersSent) response.end();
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
