import type { Request, RequestHandler, Response } from 'express';
import { isRead } from '../intake/target.js';
import { addressOf, PLAYERS_PER_ADDRESS } from '../limits/client.js';
import { RequestCounts, secondsLeft, WINDOW_SECONDS, type Window } from '../limits/request-counts.js';
import { HttpProblem } from '../problems.js';
import { playerOf } from '../request/admit.js';

/** What may follow a game's id in a call that plays it, and in one that shows it. */
const PLAYS = ['moves', 'choice'];
const SHOWS = ['', 'board.txt', 'board.svg', 'record', 'events'];
const OWN_STREAM = /^\/v1\/me\/events\/?$/i;
const OWN_GAMES = /^\/v1\/me\/games\/?$/i;

/**
 * A call counts against its player, or without a valid token against its address. The players at an address
 * also share a larger limit. What a player needs to keep up with a clock is left out of that one, so that no
 * neighbour can make them lose.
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
    const isPlay = request.method === 'POST' && PLAYS.includes(request.target.part);
    count(response, own, isPlay ? null : shared, now);
    // Only its answer tells whether a move is accepted.
    if (isPlay && shared) response.on('close', () => (shared.used += Number(response.statusCode >= 400)));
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
  if (!isRead(request)) return false;
  if (OWN_STREAM.test(request.path)) return true;
  const { gameId, part } = request.target;
  const showsGames = gameId === null ? OWN_GAMES.test(request.path) : SHOWS.includes(part);
  return showsGames && request.app.locals.services.games.isOnClock(playerId, gameId);
}
