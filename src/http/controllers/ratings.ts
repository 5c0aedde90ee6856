import { Extension, Get, Middlewares, Path, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { VariantName } from '../../rules/variants.js';
import type { Leaderboard, Profile } from '../../service/players/types.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1')
@Tags('Ratings')
@Middlewares(validateRequest)
export class RatingsController extends ApiController {
  /**
   * The players with at least 5 rated games in a variant, best first.
   * @summary Read the leaderboard
   * @param variant The default is `classic`.
   * @param limit The default is 20.
   * @isInt limit
   * @minimum limit 1
   * @maximum limit 100
   * @param cursor The `nextCursor` of the page before.
   */
  @Get('leaderboard')
  @Extension('x-cost', 'heavy')
  @SuccessResponse(200, 'A page of players')
  getLeaderboard(
    @Query() variant?: VariantName,
    @Query() limit?: number,
    @Query() cursor?: string,
  ): Promise<Leaderboard> {
    return this.services.players.leaderboard(variant ?? 'classic', { limit, cursor });
  }

  /**
   * Anyone's name, record and ratings.
   * @summary Read a player
   */
  @Get('players/{id}')
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The player')
  @Extension('x-problems', ['player-not-found'])
  getPlayer(@Path() id: string): Promise<Profile> {
    return this.services.players.profile(id);
  }
}
