import { writePos } from '../formats/pos.js';
import { writePsq } from '../formats/psq.js';
import type { Colour, RowsFrom } from '../formats/record.js';
import type { ReplayedGame } from '../formats/replay.js';
import { writeSgf, type GameInfo } from '../formats/sgf.js';
import { positionOf, type GameState } from '../game/game.js';
import type { Status } from '../rules/position.js';
import { other, type Mark } from '../rules/rules.js';
import type { Call } from './call.js';
import type { Games } from './games.js';
import { recall, type Answer } from './receipts.js';
import { readRecord, rowsAreFixed, type ImportOptions, type RecordFile } from './record-reading.js';
import { readOnThread } from './record-thread.js';
import { Refusal } from './refusal.js';
import type { Store } from './store.js';

/**
 * - `pos`: a line such as `h8i9g7`.
 * - `psq`: the file of the Piskvork program and the Gomocup tournament.
 * - `sgf`: the Smart Game Format. Only it keeps all the rules, `first` and the result.
 */
export type RecordFormat = 'pos' | 'psq' | 'sgf';

/** This much is read in a few milliseconds. A longer record would hold up other requests, so a thread reads it. */
const MOST_BYTES_READ_AT_ONCE = 64 * 1024;

/** Games to and from the files that other programs and sites have. */
export class Records {
  constructor(
    private readonly games: Games,
    private readonly store: Store,
  ) {}

  export(game: GameState, format: RecordFormat = 'pos', rowsFrom?: RowsFrom): string {
    if (format !== 'pos' && rowsFrom === 'bottom') throw rowsAreFixed();
    const position = positionOf(game);
    if (format === 'sgf') return writeSgf(position, infoOf(game));
    if (position.rules.maxMarks !== null) {
      throw new Refusal('not-available', `A ${format} record cannot show marks that vanish; choose the format sgf.`);
    }
    return format === 'psq' ? writePsq(position) : writePos(position, rowsFrom);
  }

  async import(file: RecordFile, options: ImportOptions, call: Call): Promise<Answer> {
    let replayed: ReplayedGame;
    try {
      replayed =
        file.bytes.length <= MOST_BYTES_READ_AT_ONCE ? readRecord(file, options) : await readOnThread(file, options);
    } catch (error) {
      // An earlier release may have accepted this very request. Its retry still gets that answer.
      const earlier = await recall(this.store, call).catch(() => null);
      if (earlier) return earlier;
      throw error;
    }
    const { position: opening, ending } = replayed;
    const stated = ending && { reason: ending.reason, status: statusFor(ending.winner, opening.first) };
    return this.games.import({ rules: opening.rules, opening, ending: stated }, call);
  }
}

function statusFor(winner: Colour | null, black: Mark): Exclude<Status, 'C'> {
  return winner === null ? 'Q' : winner === 'black' ? black : other(black);
}

function infoOf(game: GameState): GameInfo {
  const { first, status, ending, createdAt } = game;
  const winner = status === 'Q' ? null : status === first ? 'black' : 'white';
  return {
    ending: ending && { winner, reason: ending },
    names: { black: nameOf(game, first), white: nameOf(game, other(first)) },
    date: new Date(createdAt).toISOString().slice(0, 'YYYY-MM-DD'.length),
  };
}

/** In a local game the host may have played either side, both or none. */
function nameOf({ settings, host, guest }: GameState, side: Mark): string | null {
  if (settings.opponent === 'local') return null;
  if (side === '*') return host?.name ?? null;
  return settings.level === null ? (guest?.name ?? null) : `Inarow (${settings.level})`;
}
