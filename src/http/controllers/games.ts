import {
  Body,
  Delete,
  Extension,
  Get,
  Middlewares,
  Path,
  Post,
  Query,
  Response,
  Route,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { TextStyle } from '../../formats/text.js';
import type { Game } from '../../service/games/answers.js';
import type { MoveRequest, NewGameRequest } from '../../service/games/requests.js';
import { gameAsText } from '../../service/games/text.js';
import { viewOf } from '../../service/games/view.js';
import { fieldError, invalidRequest } from '../../service/refusal.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

const DEFAULT_WAIT_SECONDS = 25;
const MOVE_PROBLEMS = [
  'cell-occupied',
  'forbidden-move',
  'out-of-bounds',
  'game-over',
  'game-not-started',
  'not-your-turn',
  'not-available',
  'engine-busy',
];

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
  @Extension('x-problems', MOVE_PROBLEMS)
  async makeMove(@Path() id: string, @Body() body: MoveRequest): Promise<Game> {
    return this.answer(await this.services.games.change(id, { type: 'move', move: body }, this.call));
  }

  /**
   * The same move, for a terminal. The answer is the board as text, and a last line with the computer's reply and the
   * status.
   * @summary Make a move and draw the board
   * @param style The default is `grid` up to 4 x 4, and `numbered` above.
   */
  @Post('{id}/moves.txt')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'move')
  @Extension('x-repeatable', true)
  @SuccessResponse(200, 'The board after the move', 'text/plain')
  @Extension('x-problems', MOVE_PROBLEMS)
  async makeMoveText(@Path() id: string, @Body() body: MoveRequest, @Query() style?: TextStyle): Promise<string> {
    const game = this.answer(await this.services.games.change(id, { type: 'move', move: body }, this.call));
    return this.send('text/plain', gameAsText(game, style));
  }

  /**
   * Whoever knows a game's id may read it. With `after`, the call waits for the other side: long polling.
   * @summary Read a game
   * @param after The `version` that you have. The answer comes as soon as the game has another, or after `wait`.
   * @isInt after
   * @minimum after 0
   * @param wait Only with `after`: the most seconds to wait. The default is 25.
   * @isInt wait
   * @minimum wait 0
   * @maximum wait 50
   */
  @Get('{id}')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The game')
  @Extension('x-problems', ['too-many-streams'])
  async getGame(@Path() id: string, @Query() after?: number, @Query() wait?: number): Promise<Game> {
    if (after !== undefined)
      await this.services.streams.waitForChange(id, after, wait ?? DEFAULT_WAIT_SECONDS, this.response);
    else if (wait !== undefined)
      throw invalidRequest(fieldError('wait', 'needs after, the version to wait beyond; or leave it out'));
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
