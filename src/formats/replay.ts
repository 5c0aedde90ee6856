import { cellOrOffBoard, landingCell, type CellIndex } from '../rules/board.js';
import { IllegalMove, isFoul, playAll, startPosition, type Illegality, type Position } from '../rules/position.js';
import { findRulesFaults, type Mark, type Rules } from '../rules/rules.js';
import { rulesOf } from '../rules/variants.js';
import { findMoveOrder } from './move-order.js';
import {
  ANALYSE_INSTEAD,
  InvalidRecord,
  type Colour,
  type RowsFrom,
  type StatedResult,
  type Transcript,
} from './record.js';
import { FIVE_IN_A_ROW } from './rule-names.js';

/** How to replay a transcript, combined from the record and the caller's options. */
export interface ReplayOptions {
  rules: Rules;
  first: Mark;
  rowsFrom: RowsFrom;
}

export interface ReplayedGame {
  position: Position;
  /** Null if the game goes on, or ended on the board. */
  ending: StatedResult | null;
}

/** Plays a transcript's moves. Throws `InvalidRecord` unless they and its result make a game under these rules. */
export function replayTranscript(transcript: Transcript, options: ReplayOptions): ReplayedGame {
  const attempt = tryReplay(transcript, options);
  if ('position' in attempt) return attempt;
  // Trying other rules only improves the message, which is not worth a new search for the order of setup stones.
  if (!attempt.mayFitOtherRules || transcript.setupCount || options.rules.gravity) {
    throw new InvalidRecord(`${attempt.complaint}; ${attempt.advice}.`);
  }

  const { rows, cols } = options.rules;
  const fitting = FIVE_IN_A_ROW.filter((preset) => {
    const rules = rulesOf(preset, { rows, cols });
    return findRulesFaults(rules).length === 0 && 'position' in tryReplay(transcript, { ...options, rules });
  });
  const advice =
    fitting.length === 0
      ? `${attempt.advice}, or give the rules it was played by`
      : `the record fits the variant ${fitting.join(' or ')}, so choose ${fitting.length === 1 ? 'that' : 'the one it was played by'}`;
  throw new InvalidRecord(`${attempt.complaint}; ${advice}.`);
}

interface ReplayFailure {
  complaint: string;
  advice: string;
  mayFitOtherRules: boolean;
}

function tryReplay(
  { moves, setupCount = 0, result }: Transcript,
  { rules, first, rowsFrom }: ReplayOptions,
): ReplayedGame | ReplayFailure {
  const cells: CellIndex[] = [];
  for (const move of moves) {
    if (!('row' in move)) cells.push(landingCell(rules, cells, move.col - 1));
    else cells.push(cellOrOffBoard(rules, rowsFrom === 'top' ? move.row - 1 : rules.rows - move.row, move.col - 1));
  }
  const stones = cells.slice(0, setupCount);
  const offBoard = stones.indexOf(-1);
  if (offBoard >= 0) return failureOf('out-of-bounds', moves[offBoard].source, rules);
  const order = findMoveOrder(rules, first, stones);
  if (!order) {
    const complaint = `${moves[0].source()} sets up stones for which no order of legal moves was found`;
    return { complaint, advice: ANALYSE_INSTEAD, mayFitOtherRules: false };
  }

  let played;
  try {
    played = playUpToFoul(startPosition(rules, first), [...order, ...cells.slice(setupCount)]);
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    return failureOf(error.reason, moves[error.index].source, rules);
  }

  const { position, endsInFoul } = played;
  const winner = endsInFoul ? 'white' : winnerOnBoard(position);
  if (result && winner !== undefined && result.winner !== winner) {
    const complaint = `${moves[moves.length - 1].source()} ends the game in ${describe(winner)}`;
    return {
      complaint: `${complaint}, but the record states ${describe(result.winner)}`,
      advice: 'correct the result',
      mayFitOtherRules: true,
    };
  }
  if (endsInFoul) return { position, ending: result ?? { winner: 'white', reason: 'adjudication' } };
  return { position, ending: position.result ? null : (result ?? null) };
}

/** Plays `cells`, dropping a final foul: other programs let black lose by one, but our board cannot hold it. */
function playUpToFoul(start: Position, cells: CellIndex[]): { position: Position; endsInFoul: boolean } {
  try {
    return { position: playAll(start, cells), endsInFoul: false };
  } catch (error) {
    if (!(error instanceof IllegalMove) || !isFoul(error.reason) || error.index < cells.length - 1) throw error;
    const position = playAll(start, cells.slice(0, -1));
    // Black had nothing but fouls left, which draws.
    if (position.result) throw new IllegalMove('game-over', error.index);
    return { position, endsInFoul: true };
  }
}

/** Undefined while the game goes on, and null for a draw. */
function winnerOnBoard({ result, first }: Position): Colour | null | undefined {
  if (!result) return undefined;
  return result.winner && (result.winner === first ? 'black' : 'white');
}

function describe(winner: Colour | null): string {
  return winner ? `a win for ${winner}` : 'a draw';
}

function failureOf(reason: Illegality, source: () => string, { rows, cols, gravity }: Rules): ReplayFailure {
  const size = `${rows} rows and ${cols} columns`;
  const failures: Record<Illegality, [complaint: string, advice: string, mayFitOtherRules: boolean]> = {
    'game-over': ['comes after the end of the game', 'remove it', true],
    'out-of-bounds': [`is off the board of ${size}`, 'correct it, or choose rules with more rows and cols', false],
    'cell-occupied': [
      gravity ? 'is in a full column, or on an occupied cell' : 'is on an occupied cell',
      'correct it',
      false,
    ],
    floating: ['is above an empty cell, but marks fall', 'correct it, or check which way its rows count', false],
    overline: ['is a foul for black, an overline', 'correct it', true],
    doubleFour: ['is a foul for black, a double four', 'correct it', true],
    doubleThree: ['is a foul for black, a double three', 'correct it', true],
  };
  const [complaint, advice, mayFitOtherRules] = failures[reason];
  return { complaint: `${source()} ${complaint}`, advice, mayFitOtherRules };
}
