import {
  Body,
  Extension,
  Get,
  Header,
  Middlewares,
  Path,
  Post,
  Query,
  Response,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { VariantName } from '../../rules/variants.js';
import type { Game, GameList } from '../../service/games/answers.js';
import type { TermsRequest } from '../../service/games/requests.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1')
@Tags('Online')
@Middlewares(validateRequest)
export class OnlineController extends ApiController {
  /**
   * Joins the game of a player who asked for the same terms, or else makes one that waits, with `first` drawn by lot.
   * Repeat the call to keep that game: after 60 seconds without one it is deleted. The first call after it is joined
   * answers it once more, with its `guest`, even if it is over by then. A call with other terms replaces it.
   * @summary Find an opponent
   */
  @Post('matches')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(201, 'A new game that waits for an opponent')
  @Response<Game>(200, 'The game that you have joined, or the one from your last call')
  async findMatch(@Body() body: TermsRequest = {}): Promise<Game> {
    return this.answer(await this.services.matches.find(body, this.player, this.call));
  }

  /**
   * The listed, unreserved online games of the last hour that wait for a guest, newest first. Without `variant`,
   * `rated` or `all`, it leaves out those with `openingRule`, `fouls`, `blockedWins: false`, `gravity`, `totalSeconds` or
   * `rated`, which a simple client could not play or would not expect.
   * @summary List open games
   * @param limit The default is 20.
   * @isInt limit
   * @minimum limit 1
   * @maximum limit 100
   * @param cursor The `nextCursor` of the page before.
   * @param variant Only games of this variant.
   * @param rated Only rated games, or only the others.
   * @param all Games of every kind.
   */
  @Get('lobby')
  @Extension('x-cost', 'heavy')
  @SuccessResponse(200, 'A page of games')
  listLobby(
    @Query() limit?: number,
    @Query() cursor?: string,
    @Query() variant?: VariantName,
    @Query() rated?: boolean,
    @Query() all?: boolean,
  ): Promise<GameList> {
    return this.services.gameLists.lobby({ variant, rated, all }, { limit, cursor });
  }

  /**
   * The waiting games that are reserved for you, rematches included, newest first. Join or decline each.
   * @summary List your challenges
   * @param limit The default is 20.
   * @isInt limit
   * @minimum limit 1
   * @maximum limit 100
   * @param cursor The `nextCursor` of the page before.
   */
  @Get('me/challenges')
  @Extension('x-cost', 'heavy')
  @Security('token')
  @SuccessResponse(200, 'A page of games')
  listChallenges(@Query() limit?: number, @Query() cursor?: string): Promise<GameList> {
    return this.services.gameLists.challenges(this.player, { limit, cursor });
  }

  /**
   * Takes the `#` seat of an online game, which starts it. The guest may repeat the call.
   * @summary Join a game
   */
  @Post('games/{id}/join')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The game, with you as its guest')
  @Extension('x-problems', ['seat-taken', 'not-available', 'game-over'])
  async joinGame(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'join' }, this.call));
  }

  /**
   * Turns down a game that is reserved for you. It ends as `Q`, `declined`, and counts in nobody's record. If it was
   * a rematch, the game before it loses its `rematchId`.
   * @summary Decline a challenge
   */
  @Post('games/{id}/decline')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The declined game')
  @Extension('x-problems', ['not-available', 'game-over'])
  async declineGame(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'decline' }, this.call));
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
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The stream', 'text/event-stream')
  @Extension('x-problems', ['too-many-streams'])
  async followGame(@Path() id: string, @Header('Last-Event-ID') lastEventId?: string): Promise<string> {
    await this.services.streams.followGame(id, lastEventId, this.response);
    // The stream is written to the response itself. This only tells tsoa that it is text.
    return '';
  }

  /**
   * Server-sent events for all your online games. The token goes in the header, so use `fetch` or `curl -N` and not
   * `EventSource`. The stream closes when the token stops working.
   *
   * - `game`: each unfinished game and your newest 100 challenges, then every new game and change.
   * - `ready`: all that was under way when you connected has been sent.
   * - `tournament`, with `{"id", "state"}`: each unfinished one that you made or joined, then its changes, of which
   *   several may come as one. The state is `deleted` if its organiser deletes it.
   * - `deleted` and `ping`, as in a game's stream. This one stays open.
   * @summary Follow all your games
   */
  @Get('me/events')
  @Extension('x-cost', 'heavy')
  @Extension('x-clock', 'stream')
  @Security('token')
  @SuccessResponse(200, 'The stream', 'text/event-stream')
  @Extension('x-problems', ['too-many-streams'])
  async followMe(): Promise<string> {
    await this.services.streams.followPlayer(this.player, this.response);
    return '';
  }
}
