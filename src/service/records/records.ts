import { MOST_COLUMNS, writeColumns } from '../../formats/columns.js';
import { writePos } from '../../formats/pos.js';
import { writePsq } from '../../formats/psq.js';
import type { Colour, RowsFrom } from '../../formats/record.js';
import { writeSgf, type GameInfo } from '../../formats/sgf.js';
import { positionOf, type GameState } from '../../game/game.js';
import { Refusal } from '../../game/refusal.js';
import type { Status } from '../../rules/position.js';
import { other, type Mark } from '../../rules/rules.js';
import type { Games } from '../games/games.js';
import type { GameAnswer } from '../games/results.js';
import { settingsFrom } from '../games/settings.js';
import type { Call } from '../ledger/call.js';
import { readRecord, rowsAreFixed, type ImportOptions, type RecordFile } from './reading.js';

/**
 * - `pos`: a line such as `h8i9g7`.
 * - `psq`: the file of the Piskvork program and the Gomocup tournament.
 * - `sgf`: the Smart Game Format. Only it keeps all the rules, `first` and the result.
 * - `columns`: a line such as `4453`, for games with `gravity` and up to 9 columns.
 */
export type RecordFormat = 'pos' | 'psq' | 'sgf' | 'columns';

/** Imports and exports games, in the formats of other programs and sites. */
export class Records {
  constructor(private readonly games: Games) {}

  export(game: GameState, format: RecordFormat = 'pos', rowsFrom?: RowsFrom): string {
    if (format !== 'pos' && rowsFrom === 'bottom') throw rowsAreFixed();
    if (format === 'sgf') return sgfOf(game);
    const position = positionOf(game);
    if (format === 'columns') {
      if (position.rules.gravity && position.rules.cols <= MOST_COLUMNS) return writeColumns(position);
      throw new Refusal(
        'not-available',
        `Only games with gravity and up to ${MOST_COLUMNS} columns have this format; choose sgf.`,
      );
    }
    if (position.rules.maxMarks !== null) {
      throw new Refusal('not-available', `A ${format} record cannot show marks that vanish; choose the format sgf.`);
    }
    return format === 'psq' ? writePsq(position) : writePos(position, rowsFrom);
  }

  async import(file: RecordFile, options: ImportOptions, call: Call): Promise<GameAnswer> {
    const { position: opening, ending } = readRecord(file, options);
    const stated = ending && { reason: ending.reason, status: statusFor(ending.winner, opening.first) };
    const settings = settingsFrom({ opponent: 'local', rules: opening.rules });
    return this.games.createFrom({ settings, opening, ending: stated, isImported: true, host: call.player }, call);
  }
}

export function sgfOf(game: GameState): string {
  return writeSgf(positionOf(game), infoOf(game));
}

function statusFor(winner: Colour | null, black: Mark): Exclude<Status, 'C'> {
  return winner === null ? 'Q' : winner === 'black' ? black : other(black);
}

function infoOf(game: GameState): GameInfo {
  const { first, status, ending, createdAt, isImported } = game;
  const winner = status === 'Q' ? null : status === first ? 'black' : 'white';
  return {
    ending: ending && { winner, reason: ending },
    names: { black: nameOf(game, first), white: nameOf(game, other(first)) },
    date: isImported ? null : new Date(createdAt).toISOString().slice(0, 'YYYY-MM-DD'.length),
  };
}

/** The name of the player of a side. A local game has none, since its host may have played either side. */
function nameOf({ settings, host, guest }: GameState, side: Mark): string | null {
  if (settings.opponent === 'local') return null;
  if (side === '*') return host?.name ?? null;
  return settings.level === null ? (guest?.name ?? null) : `Inarow (${settings.level})`;
}
