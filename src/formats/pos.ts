import { pointOf } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { checkChoice, findGame } from './collection.js';
import { passAt, readMoveText } from './move-text.js';
import { InvalidRecord, LETTERS, resultFrom, type RecordedMove, type RowsFrom, type Transcript } from './record.js';

/* The pos format, `h8i9g7`: a column letter and a row from 1 for each move. Common pasted forms are read too. */

const GOMOCALC_ADDRESS = /^\s*(?:https?:\/\/)?(?:www\.)?gomocalc\.com\/?#\/?/i;
const WINNERS = { won: 'black', lost: 'white', drawn: null } as const;

const NEXT_LINE = /[\r\n][ \t]*(?=\S)/g;
/** A numbered game may take several lines, so there the next game starts with the next move 1. */
const NUMBERED = /^\s*1[.)]/;
const NEXT_MOVE_ONE = /[\r\n][ \t]*(?=1[.)](?!\.))/g;

export function writePos({ rules, moves }: Position, rowsFrom: RowsFrom = 'top'): string {
  const points = moves.map(({ cell }) => pointOf(rules, cell));
  return points.map(({ row, col }) => `${LETTERS[col]}${rowsFrom === 'top' ? row + 1 : rules.rows - row}`).join('');
}

/**
 * Reads a pos record. Only the rules can tell one game on several lines from one game per line, so `open` is tried on
 * the whole text and, if it throws `InvalidRecord`, on the line that `game` picks.
 */
export function openPos<Game>(text: string, game: number | undefined, open: (transcript: Transcript) => Game): Game {
  let whole: Game;
  try {
    whole = open(readPos(text));
  } catch (error) {
    if (!(error instanceof InvalidRecord) || !startsWithGame(text)) throw error;
    const { count, start, end } = findGame(text, NUMBERED.test(text) ? NEXT_MOVE_ONE : NEXT_LINE, game);
    if (count === 1) throw error;
    checkChoice(count, game, ` If its lines are meant as one game: ${error.message}`);
    return open(readPos(text.slice(start, end)));
  }
  checkChoice(1, game);
  return whole;
}

/** Whether the text could be a list of games: it is numbered, or its first line has several moves. */
function startsWithGame(text: string): boolean {
  const [firstLine] = text.trimStart().split(/[\r\n]/, 1);
  try {
    return NUMBERED.test(text) || readPos(firstLine).moves.length > 1;
  } catch (error) {
    if (error instanceof InvalidRecord) return false;
    throw error;
  }
}

export function readPos(text: string): Transcript & { moves: RecordedMove[] } {
  const address = GOMOCALC_ADDRESS.exec(text)?.[0];
  const { turns, score } = readMoveText(text.slice(address?.length));
  const moves = turns.map((turn) => {
    if (turn.kind === 'move') return turn.move;
    if (turn.kind === 'blank') throw passAt(turn.source());
    throw new InvalidRecord(`${turn.source()} must be a column letter and a row number, such as h8.`);
  });
  return {
    moves,
    rowsFrom: address === undefined ? undefined : 'bottom',
    result: score ? resultFrom(WINNERS[score]) : undefined,
  };
}
