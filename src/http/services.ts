import type { Logger } from 'pino';
import type { Analyses } from '../games/analyses.js';
import type { Games } from '../games/games.js';
import type { Lists } from '../games/lists.js';
import type { Players } from '../games/players.js';
import type { Player, Store } from '../games/store.js';
import type { EventStreams } from './event-streams.js';
import type { ProblemCode } from './problems.js';

/** What the controllers work with. */
export interface Services {
  games: Games;
  analyses: Analyses;
  players: Players;
  lists: Lists;
  streams: EventStreams;
  store: Pick<Store, 'ping'>;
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
