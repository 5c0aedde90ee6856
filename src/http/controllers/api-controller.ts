import { Controller } from '@tsoa/runtime';
import type { Request, Response } from 'express';
import type { GameState } from '../../game/game.js';
import type { Game } from '../../service/games/answers.js';
import { requirePlayer } from '../../service/games/permissions.js';
import type { GameAnswer } from '../../service/games/results.js';
import { viewOf } from '../../service/games/view.js';
import type { Call } from '../../service/ledger/call.js';
import type { Player } from '../../service/players/store.js';
import { rootOf } from '../links.js';
import { operationOf } from '../operations.js';
import { isCacheable, isCached } from '../request/conditions.js';
import { HttpCall } from '../request/http-call.js';
import type { Services } from '../services.js';

/** The base class of the controllers. tsoa creates a controller for each request. */
export class ApiController extends Controller {
  protected readonly services: Services;
  protected readonly response: Response;

  constructor(protected readonly request: Request) {
    super();
    this.services = request.app.locals.services;
    this.response = request.res as Response;
  }

  protected get call(): Call {
    const isRepeatable = operationOf(this.request)['x-repeatable'] ?? false;
    return new HttpCall(this.request, this.response, { isRepeatable });
  }

  protected get player(): Player {
    return requirePlayer(this.request.user, 'This call');
  }

  protected answer({ game, isNew }: GameAnswer): Game {
    this.setETag(game);
    this.setStatus(isNew ? 201 : 200);
    if (isNew) this.response.setHeader('Location', `${rootOf(this.request)}v1/games/${game.id}`);
    return viewOf(game);
  }

  /**
   * Reads a game to show it, and answers 304 if the client has this version already. Express can do
   * that too, but not for a request with `Cache-Control: no-cache`, which fetch and Postman send.
   */
  protected async showGame<Shown>(id: string, show: (game: GameState) => Shown): Promise<Shown> {
    const game = await this.services.games.read(id);
    // `show` runs before the cache check, since a request that it refuses must not get a 304.
    const shown = show(game);
    this.setETag(game);
    // The header is removed, since Express would also answer 304 by it.
    if (!isCacheable(game)) delete this.request.headers['if-none-match'];
    if (isCached(this.request, game.version)) this.response.status(304).end();
    return shown;
  }

  /** Sends text or bytes directly, since tsoa would send a returned string as JSON, in quotes. */
  protected send<Body extends string | Buffer>(type: string, body: Body): Body {
    if (!this.response.headersSent) this.response.type(type).send(body);
    return body;
  }

  private setETag({ version }: GameState): void {
    this.response.setHeader('ETag', `"${version}"`).setHeader('Cache-Control', 'no-cache');
  }
}

/** tsoa's dependency injection hook, which it calls to create a controller. */
export function iocContainer(request: Request) {
  return { get: <T>(Class: { prototype: T }) => new (Class as new (request: Request) => T)(request) };
}
