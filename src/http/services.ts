import type { Logger } from 'pino';
import type { Player } from '../service/players/store.js';
import type { GameServices } from '../service/services.js';
import type { EventStreams } from './event-streams.js';
import type { Pacer } from './limits/pacer.js';
import type { Operation } from './openapi.js';
import type { ProblemCode } from './problems.js';

/** What the controllers work with. */
export interface Services extends GameServices {
  streams: EventStreams;
  pacer: Pacer;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Express offers no other way to type these.
  namespace Express {
    /** Express has one type for `app.locals`, which holds the first two fields, and `response.locals`. */
    interface Locals {
      services: Services;
      log: Logger;
      requestId: string;
      problem?: ProblemCode;
    }
    interface Request {
      /** The authenticated player, set by tsoa. */
      user: Player | null;
      /** The result of looking the token up, cached by `playerOf`. */
      authentication?: Promise<Player | null>;
      /** The caller's network address, cached by `addressOf`. */
      address?: string;
      /** What the spec declares for this method and path, if anything. */
      operation: Operation | undefined;
      /** The query's parameters with their types and nesting, as `validateRequest` has checked them. */
      queryFields: object;
      /** The id in the path of a call on one game. */
      gameId: string | null;
      /** When the request's last byte arrived, by the store's clock. */
      arrivedAt: number;
      /** An error in reading the URL or the body. It is reported after the rate limit has counted the request. */
      readError: unknown;
    }
  }
}
