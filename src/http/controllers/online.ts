import {
  Extension,
  Get,
  Header,
  Middlewares,
  Path,
  Post,
  Query,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { validateRequest } from '../request/admit.js';
import type { Game, GameList } from '../types/game.js';
import { ApiController } from './api-controller.js';

@Route('v1')
@Tags('Online')
@Middlewares(validateRequest)
export class OnlineController extends ApiController {
  /**
   * The listed, unreserved online games of the last hour that wait for a guest, newest first.
   * @summary List open games
   * @param limit The default is 20.
   * @isInt limit
   * @minimum limit 1
   * @maximum limit 100
   * @param cursor The `nextCursor` of the page before.
   */
  @Get('lobby')
  @SuccessResponse(200, 'A page of games')
  listLobby(@Query() limit?: number, @Query() cursor?: string): Promise<GameList> {
    return this.services.lists.lobby({ limit, cursor });
  }

  /**
   * Takes the `#` seat of an online game, which starts it. The guest may repeat the call.
   * @summary Join a game
   */
  @Post('games/{id}/join')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The game, with you as its guest')
  @Extension('x-problems', ['seat-taken', 'not-available', 'game-over'])
  async joinGame(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.join(id, this.call));
  }

  /**
   * Turns down a game that is reserved for you. It ends as `Q`, `declined`, and counts in nobody's record. If it was
   * a rematch, the game before it loses its `rematchId`.
   * @summary Decline a challenge
   */
  @Post('games/{id}/decline')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The declined game')
  @Extension('x-problems', ['not-available', 'game-over'])
  async declineGame(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.decline(id, this.call));
  }

  /**
   * Server-sent events, for `EventSource` or `curl -N`.
   *
   * - `game`, with the version as its id and the whole game as data: at once, then after every change.
   *   Changes in quick succession on another server may come as one event.
   * - `ping`, with the server's time as `{"now"}`: every 15 seconds.
   * - `deleted`, with `{"id"}`: the stream then closes. It stays open when a game merely ends.
   * @summary Follow a game live
   * @param lastEventId The version that you have. If it is the current one, the first event is left out.
   */
  @Get('games/{id}/events')
  @SuccessResponse(200, 'The stream', 'text/event-stream')
  @Extension('x-problems', ['too-many-streams'])
  async followGame(@Path() id: string, @Header('Last-Event-ID') lastEventId?: string): Promise<string> {
    await this.services.streams.start(id, lastEventId, this.response);
    // The stream is written to the response itself. This only tells tsoa that it is text.
    return '';
  }
}
