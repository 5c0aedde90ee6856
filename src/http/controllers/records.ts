import {
  Body,
  Consumes,
  Extension,
  Get,
  Middlewares,
  Path,
  Post,
  Query,
  Route,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { readPos, writePos } from '../../formats/pos.js';
import { isPsq, readPsq, writePsq } from '../../formats/psq.js';
import { checkMoves } from '../../formats/record.js';
import { positionOf } from '../../game/game.js';
import { Refusal } from '../../service/refusal.js';
import { rulesFrom } from '../../service/settings.js';
import type { VariantName } from '../../rules/variants.js';
import { validateRequest } from '../request/admit.js';
import type { Game } from '../types/game.js';
import { ApiController } from './api-controller.js';

/** `pos` is a line such as `h8i9g7`; `psq` is the file of the Piskvork program and the Gomocup tournament. */
export type RecordFormat = 'pos' | 'psq';

@Route('v1/games')
@Tags('Boards and records')
@Middlewares(validateRequest)
export class RecordsController extends ApiController {
  /**
   * Records count from 1 whatever the game's `origin`. Games with `maxMarks` have none.
   * @summary Export a game
   * @param format The default is `pos`.
   */
  @Get('{id}/record')
  @SuccessResponse(200, 'The record', 'text/plain')
  @Extension('x-problems', ['not-available'])
  async exportGame(@Path() id: string, @Query() format?: RecordFormat): Promise<string> {
    const game = await this.readToShow(id);
    if (game.settings.rules.maxMarks !== null) {
      throw new Refusal('not-available', "Records cannot show marks that vanish; use the game's moves instead.");
    }
    return this.sendText('text/plain', (format === 'psq' ? writePsq : writePos)(positionOf(game)));
  }

  /**
   * Makes a local game, `*` first, from a `pos` or `psq` record sent as the raw body
   * (`curl --data-binary`). Records hold no rules, so the query gives them.
   * @summary Import a game
   * @param variant The default is `gomoku`.
   * @param rows The default is the height in a psq header, or else the variant's.
   * @isInt rows
   * @minimum rows 3
   * @maximum rows 26
   * @param cols The default is the width in a psq header, or else the variant's.
   * @isInt cols
   * @minimum cols 3
   * @maximum cols 26
   * @param winLength The default is the variant's.
   * @isInt winLength
   * @minimum winLength 3
   * @maximum winLength 26
   * @param overlineWins The default is true.
   */
  @Post('import')
  @Extension('x-repeatable', true)
  @Consumes('text/plain')
  @SuccessResponse(201, 'The new game')
  @Extension('x-problems', ['invalid-record'])
  async importGame(
    @Body() record: string,
    @Query() variant?: VariantName,
    @Query() rows?: number,
    @Query() cols?: number,
    @Query() winLength?: number,
    @Query() overlineWins?: boolean,
  ): Promise<Game> {
    const { call } = this;
    const { size, moves } = isPsq(record) ? readPsq(record) : readPos(record);
    const overrides = { rows: rows ?? size?.rows, cols: cols ?? size?.cols, winLength, overlineWins };
    const rules = rulesFrom({ variant: variant ?? 'gomoku', rules: overrides }, '');
    checkMoves(rules, moves);
    return this.answer(await this.services.games.create({ opponent: 'local', rules, moves }, call));
  }
}
