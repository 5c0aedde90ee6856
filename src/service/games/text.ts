import { rowsAsText, type TextStyle } from '../../formats/text.js';
import type { Game } from './answers.js';

/** A game's board, then one line with the computer's reply, if any, and the status as a letter and in words. */
export function gameAsText({ board, rules, origin, reply, status, turn, choices }: Game, style?: TextStyle): string {
  const played = reply ? `The computer played row ${reply.row}, col ${reply.col}. ` : '';
  const next = `${String(turn)} to ${choices.length > 0 ? 'choose a colour' : 'move'}`;
  const words = { C: `the game continues, ${next}`, Q: 'a draw', '*': '* won', '#': '# won' };
  return `${rowsAsText(board, origin, style, { columns: rules.gravity })}${played}Status ${status}: ${words[status]}.\n`;
}
