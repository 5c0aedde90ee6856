import { Extension, Get, Middlewares, Path, Query, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { boardAsSvg } from '../../formats/svg.js';
import { rowsAsText, type TextStyle } from '../../formats/text.js';
import { rowsOf } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Mark } from '../../rules/rules.js';
import type { VariantName } from '../../rules/variants.js';
import { positionAt } from '../../service/games/coordinates.js';
import type { BoardRequest } from '../../service/games/requests.js';
import { positionFromPos } from '../../service/records/positions.js';
import { loadPngRenderer } from '../png.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

const DEFAULT_PNG_WIDTH = 600;
/** Not for ever, since a later release may draw the same position better. */
const CACHE_FOR_A_DAY = 'public, max-age=86400';

/** What a picture shows. */
interface Scene {
  position: Position;
  origin: number;
}

@Route('v1')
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
  @Get('games/{id}/board.txt')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The board', 'text/plain')
  async getBoardText(@Path() id: string, @Query() style?: TextStyle, @Query() ply?: number): Promise<string> {
    const text = await this.showGame(id, (game) => {
      const { rules, board } = positionAt(game, ply);
      return rowsAsText(rowsOf(rules, board), game.settings.origin, style, { columns: rules.gravity });
    });
    return this.send('text/plain', text);
  }

  /**
   * `*` is a red cross and `#` a blue circle; with `gravity`, a red and a yellow disc with those signs.
   * It shows the last move, the winning line and, faded,
   * the marks that vanish next. Its URL has the game's id: to show a picture to others, use `/v1/board.svg`.
   * @summary Draw the board as a picture
   * @param ply The position after this many moves, from 0, also of a finished game. The default is the latest.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   * @param coordinates Numbers the rows and columns, from the game's `origin`. The default is false.
   */
  @Get('games/{id}/board.svg')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The board', 'image/svg+xml')
  async getBoardSvg(@Path() id: string, @Query() ply?: number, @Query() coordinates?: boolean): Promise<string> {
    return this.sendSvg(await this.sceneOfGame(id, ply), coordinates);
  }

  /**
   * The same picture for chat platforms, which do not show SVG.
   * @summary Draw the board as a PNG
   * @param ply The position after this many moves, from 0, also of a finished game. The default is the latest.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   * @param coordinates Numbers the rows and columns, from the game's `origin`. The default is false.
   * @param width In pixels. The default is 600. A picture is at most 2,400 high, so a very tall board's is narrower.
   * @isInt width
   * @minimum width 120
   * @maximum width 1200
   */
  @Get('games/{id}/board.png')
  @Extension('x-cost', 'heavy')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The board', 'image/png')
  @Extension('x-problems', ['not-available'])
  async getBoardPng(
    @Path() id: string,
    @Query() ply?: number,
    @Query() coordinates?: boolean,
    @Query() width?: number,
  ): Promise<Buffer> {
    const scene = await this.sceneOfGame(id, ply);
    return this.response.headersSent
      ? Buffer.alloc(0)
      : this.send('image/png', await this.png(scene, coordinates, width));
  }

  /**
   * Reads no game, so its URL gives nothing away and can be posted anywhere. The answer may be cached.
   * @summary Draw any position as a picture
   * @param moves The game so far, as `pos` text such as `h8i9`: a column's letter and a row from 1 at the top. With gravity, `4453` works too. The default is none.
   * @param variant The default is `classic`.
   * @param first The side that made the first move. The default is `*`.
   * @param origin The number of the first row and column in `coordinates`. The default is 1.
   * @isInt origin
   * @minimum origin 0
   * @maximum origin 1
   * @param ply The position after this many of the moves. The default is all.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   * @param coordinates Numbers the rows and columns. The default is false.
   */
  @Get('board.svg')
  @Extension('x-cost', 'light')
  @Extension('x-rules-in-query', true)
  @SuccessResponse(200, 'The board', 'image/svg+xml')
  getPositionSvg(
    @Query() moves?: string,
    @Query() variant?: VariantName,
    @Query() first?: Mark,
    @Query() origin?: number,
    @Query() ply?: number,
    @Query() coordinates?: boolean,
  ): string {
    const position = positionFromPos({ moves, variant, first, ply, rules: this.rulesInQuery });
    this.response.setHeader('Cache-Control', CACHE_FOR_A_DAY);
    return this.sendSvg({ position, origin: origin ?? 1 }, coordinates);
  }

  /**
   * The same picture for chat platforms, which do not show SVG.
   * @summary Draw any position as a PNG
   * @param moves The game so far, as `pos` text such as `h8i9`: a column's letter and a row from 1 at the top. With gravity, `4453` works too. The default is none.
   * @param variant The default is `classic`.
   * @param first The side that made the first move. The default is `*`.
   * @param origin The number of the first row and column in `coordinates`. The default is 1.
   * @isInt origin
   * @minimum origin 0
   * @maximum origin 1
   * @param ply The position after this many of the moves. The default is all.
   * @isInt ply
   * @minimum ply 0
   * @maximum ply 676
   * @param coordinates Numbers the rows and columns. The default is false.
   * @param width In pixels. The default is 600. A picture is at most 2,400 high, so a very tall board's is narrower.
   * @isInt width
   * @minimum width 120
   * @maximum width 1200
   */
  @Get('board.png')
  @Extension('x-cost', 'heavy')
  @Extension('x-rules-in-query', true)
  @SuccessResponse(200, 'The board', 'image/png')
  @Extension('x-problems', ['not-available'])
  async getPositionPng(
    @Query() moves?: string,
    @Query() variant?: VariantName,
    @Query() first?: Mark,
    @Query() origin?: number,
    @Query() ply?: number,
    @Query() coordinates?: boolean,
    @Query() width?: number,
  ): Promise<Buffer> {
    const position = positionFromPos({ moves, variant, first, ply, rules: this.rulesInQuery });
    const png = await this.png({ position, origin: origin ?? 1 }, coordinates, width);
    this.response.setHeader('Cache-Control', CACHE_FOR_A_DAY);
    return this.send('image/png', png);
  }

  /** tsoa has no nested parameters, so these come from the check of the request. */
  private get rulesInQuery(): BoardRequest['rules'] {
    return (this.request.queryFields as BoardRequest).rules;
  }

  private sceneOfGame(id: string, ply: number | undefined): Promise<Scene> {
    return this.showGame(id, (game) => ({ position: positionAt(game, ply), origin: game.settings.origin }));
  }

  private sendSvg({ position, origin }: Scene, coordinates = false): string {
    return this.send('image/svg+xml', boardAsSvg(position, coordinates ? { origin } : undefined));
  }

  private async png({ position, origin }: Scene, coordinates = false, width = DEFAULT_PNG_WIDTH): Promise<Buffer> {
    const svg = boardAsSvg(position, coordinates ? { origin, withoutFont: true } : undefined);
    const render = await loadPngRenderer();
    return this.services.pacer.run(this.request, this.response, () => render(svg, width));
  }
}
