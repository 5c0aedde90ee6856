import { Extension, Get, Middlewares, Path, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { Review } from '../../service/analysis/types.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1')
@Tags('Analysis')
@Middlewares(validateRequest)
export class ReviewsController extends ApiController {
  /**
   * Judges every move of a game, running or finished, and names the one that lost it. On solved boards it is exact.
   * Asking again for the same version, with no more `thinkMs`, usually gives the same review at once.
   * @summary Review a game
   * @param thinkMs How many milliseconds to search, for the whole game. The default is 2000. Moves of the computer and analyses go first, and waiting for them comes on top.
   * @isInt thinkMs
   * @minimum thinkMs 100
   * @maximum thinkMs 10000
   */
  @Get('games/{id}/review')
  @Extension('x-cost', 'heavy')
  @SuccessResponse(200, 'The review')
  @Extension('x-problems', ['not-available', 'engine-busy'])
  reviewGame(@Path() id: string, @Query() thinkMs?: number): Promise<Review> {
    return this.services.reviews.ofGame(id, thinkMs, this.call);
  }
}
