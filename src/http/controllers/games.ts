import {
  Body,
  Delete,
  Extension,
  Get,
  Middlewares,
  Path,
  Post,
  Response,
  Route,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { Game } from '../../service/games/answers.js';
import type { MoveRequest, NewGameRequest } from '../../service/games/requests.js';
import { viewOf } from '../../service/games/view.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1/games')
@Tags('Games')
@Middlewares(validateRequest)
export class GamesController extends ApiController {
  /**
   * With no body, this starts tic-tac-toe against a computer that plays at random. Keep the `id` of
   * the answer for your moves. If the computer moves first, the new game already holds its move.
   * @summary Create a game
   */
  @Post()
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @SuccessResponse(201, 'The new game')
  @Extension('x-problems', ['engine-busy'])
  async createGame(@Body() body: NewGameRequest = {}): Promise<Game> {
    return this.answer(await this.services.games.create(body, this.call));
  }

  /**
   * Places your mark. Against the computer, its `reply` is in the same answer, unless your move
   * ended the game. Play on while `status` is `C`.
   * @summary Make a move
   */
  @Post('{id}/moves')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'move')
  @Extension('x-repeatable', true)
  @SuccessResponse(200, 'The game after the move')
  @Extension('x-problems', [
    'cell-occupied',
    'forbidden-move',
    'out-of-bounds',
    'game-over',
    'game-not-started',
    'not-your-turn',
    'not-available',
    'engine-busy',
  ])
  async makeMove(@Path() id: string, @Body() body: MoveRequest): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'move', move: body }, this.call));
  }

  /**
   * Whoever knows a game's id may read it.
   * @summary Read a game
   */
  @Get('{id}')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The game')
  getGame(@Path() id: string): Promise<Game> {
    return this.showGame(id, viewOf);
  }

  /**
   * Against the computer, goes back to before your last move; in a local game, one move. Vanished
   * marks return, and a game that ended on the board reopens. Not online, nor past a choice in swap2, nor after
   * any other end or a rematch.
   * @summary Take a move back
   */
  @Post('{id}/undo')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @SuccessResponse(200, 'The game without the move')
  @Extension('x-problems', ['nothing-to-undo', 'game-over', 'not-available'])
  async undoMove(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'undo' }, this.call));
  }

  /**
   * You lose; in a local game, the side to move does.
   * @summary Resign
   */
  @Post('{id}/resign')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @SuccessResponse(200, 'The finished game')
  @Extension('x-problems', ['game-over', 'game-not-started'])
  async resign(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'resign' }, this.call));
  }

  /**
   * Starts a game with the settings of a finished one, a new seed and no opening. The side that did not
   * begin begins. The old game gains `rematchId`, and asking again gives the same new game with 200.
   * Online, you host it and it is reserved for your opponent, whose own `rematch` or `join` takes the seat.
   * @summary Play again
   */
  @Post('{id}/rematch')
  @Extension('x-cost', 'light')
  @Extension('x-repeatable', true)
  @SuccessResponse(201, 'The new game')
  @Response<Game>(200, 'The rematch that there already was')
  @Extension('x-problems', ['game-not-over', 'not-available', 'engine-busy'])
  async rematch(@Path() id: string): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'rematch' }, this.call));
  }

  /**
   * An online game can be deleted only while it waits for its guest. Deleting a rematch clears the
   * `rematchId` that led to it.
   * @summary Delete a game
   */
  @Delete('{id}')
  @Extension('x-cost', 'light')
  @SuccessResponse(204, 'The game is gone')
  @Extension('x-problems', ['not-available'])
  async deleteGame(@Path() id: string): Promise<void> {
    await this.services.games.change(id, { type: 'delete' }, this.call);
  }
}
