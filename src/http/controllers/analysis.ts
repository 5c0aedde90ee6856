import { Body, Extension, Get, Middlewares, Path, Post, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { Analysis, AnalysisRequest } from '../../service/analysis/types.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1')
@Tags('Analysis')
@Middlewares(validateRequest)
export class AnalysisController extends ApiController {
  /**
   * Gives the best move and what it leads to. **Solved boards** are all of 3 x 3, and those of at most
   * 16 cells without `maxMarks`: there every legal move gets its exact value. With `gravity`, on any size, every column
   * is listed, and solved as far as `thinkMs` goes.
   * @summary Analyse a game
   * @param thinkMs How many milliseconds to search. The default is 500. Solved boards ignore it.
   * @isInt thinkMs
   * @minimum thinkMs 10
   * @maximum thinkMs 5000
   * @param ply The position after this many moves, from 0, also of a finished game. The default is the latest.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   */
  @Get('games/{id}/analysis')
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The analysis')
  @Extension('x-problems', ['game-over', 'not-available', 'engine-busy'])
  analyseGame(@Path() id: string, @Query() thinkMs?: number, @Query() ply?: number): Promise<Analysis> {
    return this.services.analyses.ofGame(id, { thinkMs, ply }, this.call);
  }

  /**
   * The same for a position that you describe. Nothing is stored. A `board` that play cannot reach is refused,
   * unless `first` says which side is black: then it may hold any marks, as a composed problem does.
   * @summary Analyse any position
   */
  @Post('analysis')
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The analysis')
  @Extension('x-problems', ['game-over', 'engine-busy'])
  analysePosition(@Body() body: AnalysisRequest = {}): Promise<Analysis> {
    return this.services.analyses.ofPosition(body, this.call);
  }
}
