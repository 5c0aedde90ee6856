import { columnsIn, readColumns } from '../../formats/columns.js';
import { refuseBinary, refuseForeign } from '../../formats/foreign.js';
import { isPlayOk, readPlayOk } from '../../formats/playok.js';
import { openPos } from '../../formats/pos.js';
import { isPsq, readPsq } from '../../formats/psq.js';
import { InvalidRecord, type RowsFrom, type Transcript } from '../../formats/record.js';
import { replayTranscript, type ReplayedGame } from '../../formats/replay.js';
import { isSgf } from '../../formats/sgf-syntax.js';
import { readSgf } from '../../formats/sgf.js';
import { isYixin, readYixin } from '../../formats/yixin.js';
import type { Refusal } from '../../game/refusal.js';
import type { Mark, Rules } from '../../rules/rules.js';
import { VARIANTS, type VariantName } from '../../rules/variants.js';
import { rulesFrom } from '../games/settings.js';
import { fieldError, invalidRequest } from '../refusal.js';
import { decodeSgf } from './encoding.js';

/** An uploaded record: its raw bytes, and the same decoded as Unicode. */
export interface RecordFile {
  bytes: Uint8Array;
  text: string;
}

/** The rules that an import's query can set. The others come with a variant. */
export type ImportRules = Omit<Rules, 'maxMarks' | 'vanish' | 'blockedWins' | 'fouls' | 'gravity'>;

/** The options of an import. They override what the record itself says. */
export interface ImportOptions extends Partial<ImportRules> {
  variant?: VariantName;
  first?: Mark;
  rowsFrom?: RowsFrom;
  game?: number;
  columnsFrom?: number;
}

/** Recognises the format, and plays the record's moves. */
export function readRecord({ text, bytes }: RecordFile, options: ImportOptions = {}): ReplayedGame {
  const { game, variant } = options;
  const open = (transcript: Transcript) => openTranscript(transcript, options);
  refuseForeign(text, bytes);
  try {
    if (isPsq(text)) return open(readPsq(text, options));
    if (isPlayOk(text)) return open(readPlayOk(text, game));
    const columns = columnsIn(text);
    if (columns !== null && variant && !VARIANTS[variant].rules.gravity) {
      throw new InvalidRecord(
        `The record is a list of columns, which needs gravity, but ${variant} has none; leave variant out.`,
      );
    }
    if (columns !== null) return open(readColumns(columns, options));
    if (isYixin(text)) return open(readYixin(text, game));
    const maxMarks = variant && VARIANTS[variant].rules.maxMarks;
    if (isSgf(text)) return open(readSgf(decodeSgf(bytes, text), { game, maxMarks }));
    return openPos(text, game, open);
  } catch (error) {
    if (error instanceof InvalidRecord) refuseBinary(bytes);
    throw error;
  }
}

function openTranscript(transcript: Transcript, options: ImportOptions): ReplayedGame {
  if (options.rowsFrom === 'bottom' && transcript.rowsFrom === 'top') throw rowsAreFixed();
  return replayTranscript(transcript, {
    rules: rulesFor(transcript, options),
    first: options.first ?? transcript.first ?? '*',
    rowsFrom: transcript.rowsFrom ?? options.rowsFrom ?? 'top',
  });
}

function rulesFor({ size, rules, unknownRules }: Transcript, options: ImportOptions): Rules {
  const { variant, winLength, overlineWins } = options;
  const callerGivesRules = (variant ?? winLength ?? overlineWins) !== undefined;
  if (unknownRules !== undefined && !callerGivesRules) {
    throw new InvalidRecord(`${unknownRules} names rules that are not played here; choose a variant to read it under.`);
  }
  const given: Partial<Rules> = callerGivesRules ? { winLength, overlineWins } : { ...rules };
  const rows = options.rows ?? size?.rows ?? given.rows;
  const cols = options.cols ?? size?.cols ?? given.cols;
  return rulesFrom(
    { variant: variant ?? (rules?.gravity ? 'connect4' : 'gomoku'), rules: { ...given, rows, cols } },
    '',
  );
}

export function rowsAreFixed(): Refusal {
  return invalidRequest(
    fieldError('rowsFrom', 'is only for pos, since psq, SGF and .sav count from the top; leave it out'),
  );
}
