import { Body, Extension, Get, Middlewares, Path, Post, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { VariantName } from '../../rules/variants.js';
import type { Attempt, AttemptRequest, Puzzle } from '../../service/puzzles/types.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1/puzzles')
@Tags('Analysis')
@Middlewares(validateRequest)
export class PuzzlesController extends ApiController {
  /**
   * Gives a position in which `*` is to move and can force a win. The same request gives the same puzzle on every
   * server of a release. `attempt` judges a try at it.
   * @summary Get a puzzle
   * @param seed Any text of 1 to 64 characters. A date makes a daily puzzle.
   * @example seed "2027-01-01"
   * @param variant The default is `gomoku`.
   * @param winIn The moves of `*` to the win: at most 3 on 3 x 3, 5 on 8 x 8 and 7 otherwise. The default is 3.
   * @isInt winIn
   * @minimum winIn 1
   */
  @Get('{seed}')
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The puzzle')
  @Extension('x-problems', ['not-available', 'engine-busy'])
  getPuzzle(@Path() seed: string, @Query() variant?: VariantName, @Query() winIn?: number): Promise<Puzzle> {
    return this.services.puzzles.get(seed, { variant, winIn }, this.call);
  }

  /**
   * Judges a move and gives the reply. Nothing is stored, and the same request always gets the same answer.
   * @summary Try a move in a puzzle
   * @param seed The puzzle's.
   * @example seed "2027-01-01"
   */
  @Post('{seed}/attempt')
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The verdict')
  @Extension('x-problems', ['not-available', 'engine-busy'])
  attemptPuzzle(@Path() seed: string, @Body() body: AttemptRequest): Promise<Attempt> {
    return this.services.puzzles.attempt(seed, body, this.call);
  }
}
