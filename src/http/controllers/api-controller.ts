import { Controller } from '@tsoa/runtime';
import type { Request, Response } from 'express';
import type { GameState } from '../../game/game.js';
import type { Call } from '../../service/call.js';
import { requirePlayer } from '../../service/permissions.js';
import type { Answer } from '../../service/receipts.js';
import type { Player } from '../../service/model.js';
import { viewOf } from '../../service/view.js';
import { rootOf } from '../links.js';
import { operationOf } from '../operations.js';
import { HttpCall } from '../request/call.js';
import { isCached } from '../request/conditions.js';
import type { Services } from '../services.js';
import type { Game } from '../types/game.js';

/** What every controller has at hand. tsoa makes one for each request. */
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

  protected answer({ game, isNew }: Answer): Game {
    this.tag(game);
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
    // First, since a request that would be refused gets no 304.
    const shown = show(game);
    this.tag(game);
    if (isCached(this.request, game.version)) this.response.status(304).end();
    return shown;
  }

  /** tsoa would put a returned string in JSON quotes, so text goes out here and tsoa finds it sent. */
  protected sendText(type: string, text: string): string {
    if (!this.response.headersSent) this.response.type(type).send(text);
    return text;
  }

  private tag({ version }: GameState): void {
    this.response.setHeader('ETag', `"${version}"`).setHeader('Cache-Control', 'no-cache');
  }
}

/** tsoa asks this for a controller. */
export function iocContainer(request: Request) {
  return { get: <T>(Class: { prototype: T }) => new (Class as new (request: Request) => T)(request) };
}
