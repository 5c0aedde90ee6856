import type { Logger } from 'pino';
import type { GameServices } from '../service/services.js';
import type { Player } from '../service/model.js';
import type { EventStreams } from './event-streams.js';
import type { ProblemCode } from './problems.js';

/** What the controllers work with. */
export interface Services extends GameServices {
  streams: EventStreams;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Express offers no other way to type these.
  namespace Express {
    /** Express gives `app.locals` and `response.locals` one type. */
    interface Locals {
      services: Services;
      log: Logger;
      requestId: string;
      problem?: ProblemCode;
    }
    interface Request {
      /** Where tsoa puts the caller. */
      user: Player | null;
    }
  }
}
