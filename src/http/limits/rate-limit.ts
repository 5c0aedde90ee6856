import type { Request, RequestHandler, Response } from 'express';
import { HttpProblem } from '../problems.js';
import { playerOf } from '../request/authenticate.js';
import { addressOf, PLAYERS_PER_ADDRESS } from './client.js';
import { RequestCounts, secondsLeft, WINDOW_SECONDS, type Window } from './request-counts.js';

/**
 * A call counts against its player, or without a valid token against its address. The players at an address
 * also share a larger limit. The calls that a player needs to keep up with a clock, which routes declare as `x-clock`,
 * are exempt from the shared limit, so that no neighbour can make them lose on time.
 */
export function limitRate(perMinute: number): RequestHandler {
  const [ofClients, ofAddresses] = [new RequestCounts(), new RequestCounts()];
  const perAddress = perMinute * PLAYERS_PER_ADDRESS;
  const policy = `${perMinute};w=${WINDOW_SECONDS}`;

  /** Counts the request in its client's window and in the shared one, if both have room. */
  function count(response: Response, own: Window, shared: Window | null, now: number): void {
    const isOwnFull = own.used >= perMinute;
    const full = isOwnFull ? own : shared && shared.used >= perAddress ? shared : null;
    if (!full) own.used++;
    if (!full && shared) shared.used++;

    const seconds = secondsLeft(full ?? own, now);
    response.setHeader('RateLimit-Policy', policy);
    response.setHeader(
      'RateLimit',
      `limit=${perMinute}, remaining=${full ? 0 : perMinute - own.used}, reset=${seconds}`,
    );
    if (!full) return;
    response.setHeader('Retry-After', seconds);
    const cause = isOwnFull
      ? `You have used your ${perMinute} requests`
      : `The players at your address have used their ${perAddress} requests`;
    throw new HttpProblem('rate-limited', `${cause} for this minute; wait ${seconds} s.`);
  }

  async function countWithToken(request: Request, response: Response): Promise<void> {
    // A wrong token is reported later, in its place among the other checks.
    const player = await playerOf(request).catch(() => null);
    const isOwn = player !== null && (await isOwnRead(request, player.id));
    const now = request.app.locals.services.store.now();
    const own = ofClients.windowOf(player?.id ?? addressOf(request), now);
    const shared = player && !isOwn ? ofAddresses.windowOf(addressOf(request), now) : null;
    const isMove = request.operation?.['x-clock'] === 'move';
    count(response, own, isMove ? null : shared, now);
    // A refused move does count against the shared limit, but that is known only from its answer.
    if (isMove && shared) response.on('close', () => (shared.used += Number(response.statusCode >= 400)));
  }

  return (request, response, next) => {
    // A load balancer must not take a busy server for a dead one.
    if (request.path === '/healthz') return next();
    if (request.headers.authorization !== undefined) return countWithToken(request, response).then(() => next());
    const now = request.app.locals.services.store.now();
    count(response, ofClients.windowOf(addressOf(request), now), null, now);
    next();
  };
}

/** Whether a player reads or follows their own games while a clock runs. */
async function isOwnRead(request: Request, playerId: string): Promise<boolean> {
  const use = request.operation?.['x-clock'];
  return (
    use === 'stream' || (use === 'read' && request.app.locals.services.clocks.isRunningFor(playerId, request.gameId))
  );
}
