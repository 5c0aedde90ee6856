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
import type { RowsFrom } from '../../formats/record.js';
import type { Mark } from '../../rules/rules.js';
import type { VariantName } from '../../rules/variants.js';
import type { Game } from '../../service/games/answers.js';
import type { ImportRules } from '../../service/records/reading.js';
import type { RecordFormat } from '../../service/records/records.js';
import { bytesOf } from '../request/body.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1/games')
@Tags('Boards and records')
@Middlewares(validateRequest)
export class RecordsController extends ApiController {
  /**
   * Records count from 1 whatever the game's `origin`. Games with `maxMarks` have only `sgf`.
   * @summary Export a game
   * @param format The default is `pos`.
   * @param rowsFrom For `pos`. The default is `top`; gomocalc and most renju programs count from the `bottom`.
   */
  @Get('{id}/record')
  @Extension('x-cost', 'light')
  @Extension('x-clock', 'read')
  @SuccessResponse(200, 'The record', 'text/plain')
  @Extension('x-problems', ['not-available'])
  async exportGame(@Path() id: string, @Query() format?: RecordFormat, @Query() rowsFrom?: RowsFrom): Promise<string> {
    const record = await this.showGame(id, (game) => this.services.records.export(game, format, rowsFrom));
    return this.send('text/plain', record);
  }

  /**
   * Makes a local game from a record of up to 1 MiB, sent as the raw body (`curl --data-binary`): SGF, psq, PlayOK's
   * text, Yixin's .sav, a gomocalc address, moves such as `h8i9g7` and `1. h8 i9 2. g7 1-0`, or connect four's columns,
   * `4453`. The record's own rules and result are used.
   * With `variant`, `winLength` or `overlineWins`, only the size of its board is kept of its rules, and
   * without `variant` its gravity.
   * @summary Import a game
   * @param variant The default is the record's rules, or else `gomoku`.
   * @param rows The default is the record's height, or else the variant's.
   * @isInt rows
   * @param cols The default is the record's width, or else the variant's.
   * @isInt cols
   * @param winLength The default is the variant's.
   * @isInt winLength
   * @param overlineWins The default is the variant's.
   * @param first The mark that black gets. The default is `*`, or in SGF exported here the game's own.
   * @param rowsFrom For moves such as `h8`. The default is `top`, but PlayOK and gomocalc are always read from the `bottom`.
   * @param game Which game to take, from 1. A record that holds several needs it.
   * @isInt game
   * @minimum game 1
   * @param columnsFrom For columns such as `4453`: the number of the first. The default is 1.
   * @isInt columnsFrom
   * @minimum columnsFrom 0
   * @maximum columnsFrom 1
   */
  @Post('import')
  @Extension('x-cost', 'light')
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
    @Query() first?: Mark,
    @Query() rowsFrom?: RowsFrom,
    @Query() game?: number,
    @Query() columnsFrom?: number,
  ): Promise<Game> {
    const file = { text: record, bytes: bytesOf(this.request) };
    const rules = { rows, cols, winLength, overlineWins } satisfies Record<keyof ImportRules, unknown>;
    const options = { variant, ...rules, first, rowsFrom, game, columnsFrom };
    return this.answer(await this.services.records.import(file, options, this.call));
  }
}
