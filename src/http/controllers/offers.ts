import { Body, Delete, Extension, Middlewares, Path, Post, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { Game } from '../../service/games/answers.js';
import type { ChoiceRequest } from '../../service/games/requests.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1/games')
@Tags('Offers and swap2')
@Middlewares(validateRequest)
export class OffersController extends ApiController {
  /**
   * Online, this offers a draw, or accepts the other side's `offer`. Yours lapses when the other side moves, and
   * you may make one between two moves. A local game is drawn at once. The computer plays on.
   * @summary Offer or accept a draw
   */
  @Post('{id}/draw')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @SuccessResponse(200, 'The game, drawn or with your offer')
  @Extension('x-problems', ['not-available', 'game-over', 'game-not-started'])
  async offerDraw(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'draw' }, this.call));
  }

  /**
   * Withdraws your offer, or declines the other side's. With none, nothing changes.
   * @summary Dismiss a draw offer
   */
  @Delete('{id}/draw')
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The game without the offer')
  async dismissDraw(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'dismiss', kind: 'draw' }, this.call));
  }

  /**
   * Asks to go back to before your last move, or grants the other side's request. Yours lapses with any move, and
   * you may make one between two moves. Only online, and not in rated or tournament games.
   * @summary Ask for or grant a takeback
   */
  @Post('{id}/takeback')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @SuccessResponse(200, 'The game, taken back or with your request')
  @Extension('x-problems', ['not-available', 'nothing-to-undo', 'game-over', 'game-not-started'])
  async offerTakeback(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'takeback' }, this.call));
  }

  /**
   * Withdraws your request, or declines the other side's. With none, nothing changes.
   * @summary Dismiss a takeback request
   */
  @Delete('{id}/takeback')
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The game without the request')
  async dismissTakeback(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'dismiss', kind: 'takeback' }, this.call));
  }

  /**
   * For the side in `turn`, while the game lists `choices`. `first` is always the side that has black, so a choice
   * can turn every mark in `board` and `moves`.
   * @summary Choose a colour in swap2
   */
  @Post('{id}/choice')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'move')
  @Extension('x-repeatable', true)
  @SuccessResponse(200, 'The game after the choice')
  @Extension('x-problems', ['not-available', 'not-your-turn', 'game-over', 'game-not-started', 'engine-busy'])
  async makeChoice(@Path() id: string, @Body() body: ChoiceRequest): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'choose', take: body.take }, this.call));
  }
}
