import { Extension, Get, Middlewares, Path, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { boardAsSvg } from '../../formats/svg.js';
import { rowsAsText, type TextStyle } from '../../formats/text.js';
import { rowsOf } from '../../rules/board.js';
import { positionAt } from '../../service/games/coordinates.js';
import { svgAsPng } from '../png.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

const DEFAULT_PNG_WIDTH = 600;

@Route('v1/games')
@Tags('Boards and records')
@Middlewares(validateRequest)
export class BoardsController extends ApiController {
  /**
   * For a terminal. `numbered` counts from the game's `origin`.
   * @summary Draw the board as text
   * @param style The default is `grid` up to 4 x 4, and `numbered` above.
   * @param ply The position after this many moves, from 0, also of a finished game. The default is the latest.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   */
  @Get('{id}/board.txt')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The board', 'text/plain')
  async getBoardText(@Path() id: string, @Query() style?: TextStyle, @Query() ply?: number): Promise<string> {
    const text = await this.showGame(id, (game) => {
      const { rules, board } = positionAt(game, ply);
      return rowsAsText(rowsOf(rules, board), game.settings.origin, style);
    });
    return this.send('text/plain', text);
  }

  /**
   * `*` is a red cross and `#` a blue circle. It shows the last move, the winning line and, faded,
   * the marks that vanish next. It can be the `src` of an `<img>` on any site.
   * @summary Draw the board as a picture
   * @param ply The position after this many moves, from 0, also of a finished game. The default is the latest.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   * @param coordinates Numbers the rows and columns, from the game's `origin`. The default is false.
   */
  @Get('{id}/board.svg')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The board', 'image/svg+xml')
  async getBoardSvg(@Path() id: string, @Query() ply?: number, @Query() coordinates?: boolean): Promise<string> {
    const svg = await this.showGame(id, (game) =>
      boardAsSvg(positionAt(game, ply), coordinates ? game.settings : undefined),
    );
    return this.send('image/svg+xml', svg);
  }

  /**
   * The same picture for chat platforms, which do not show SVG.
   * @summary Draw the board as a PNG
   * @param ply The position after this many moves, from 0, also of a finished game. The default is the latest.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   * @param coordinates Numbers the rows and columns, from the game's `origin`. The default is false.
   * @param width In pixels. The default is 600.
   * @isInt width
   * @minimum width 120
   * @maximum width 1200
   */
  @Get('{id}/board.png')
  @Extension('x-cost', 'heavy')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The board', 'image/png')
  async getBoardPng(
    @Path() id: string,
    @Query() ply?: number,
    @Query() coordinates?: boolean,
    @Query() width?: number,
  ): Promise<Buffer> {
    const svg = await this.showGame(id, (game) =>
      boardAsSvg(positionAt(game, ply), coordinates ? { origin: game.settings.origin, withoutFont: true } : undefined),
    );
    if (this.response.headersSent) return Buffer.alloc(0);
    return this.send('image/png', await svgAsPng(svg, width ?? DEFAULT_PNG_WIDTH, this.request));
  }
}
