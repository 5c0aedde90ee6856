import { Get, Middlewares, Path, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { boardAsSvg } from '../../formats/svg.js';
import { rowsAsText, type TextStyle } from '../../formats/text.js';
import { positionOf } from '../../game/game.js';
import { viewOf } from '../../service/view.js';
import { validateRequest } from '../request/admit.js';
import { ApiController } from './api-controller.js';

@Route('v1/games')
@Tags('Boards and records')
@Middlewares(validateRequest)
export class BoardsController extends ApiController {
  /**
   * For a terminal. `numbered` counts from the game's `origin`.
   * @summary Draw the board as text
   * @param style The default is `grid` up to 4 x 4, and `numbered` above.
   */
  @Get('{id}/board.txt')
  @SuccessResponse(200, 'The board', 'text/plain')
  async getBoardText(@Path() id: string, @Query() style?: TextStyle): Promise<string> {
    const { board, origin } = viewOf(await this.readToShow(id));
    return this.sendText('text/plain', rowsAsText(board, origin, style));
  }

  /**
   * `*` is a red cross and `#` a blue circle. It shows the last move, the winning line and, faded,
   * the marks that vanish next. It can be the `src` of an `<img>` on any site.
   * @summary Draw the board as a picture
   */
  @Get('{id}/board.svg')
  @SuccessResponse(200, 'The board', 'image/svg+xml')
  async getBoardSvg(@Path() id: string): Promise<string> {
    return this.sendText('image/svg+xml', boardAsSvg(positionOf(await this.readToShow(id))));
  }
}
