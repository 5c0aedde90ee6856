import type { Commit } from '../service/store.js';
import type { Step } from './database.js';
import { ALL_COLUMNS, allColumns, STATE_COLUMNS, stateColumns } from './game-rows.js';
import { keepReceipt } from './receipts.js';

const INSERT_GAME = `
  INSERT INTO games (${ALL_COLUMNS.join(', ')}) VALUES (${ALL_COLUMNS.map((column) => `@${column}`).join(', ')})`;

const assignments = STATE_COLUMNS.filter((column) => column !== 'id').map((column) => `${column} = @${column}`);
const UPDATE_GAME = `UPDATE games SET ${assignments.join(', ')} WHERE id = @id AND version + 1 = @version`;

const DELETE_GAME = 'DELETE FROM games WHERE id = @id AND version = @version';

/** The statements of one commit. */
export function stepsOf({ created, updated, unlinked, deleted, receipt, results = [] }: Commit): Step[] {
  const steps: Step[] = [];
  for (const game of [unlinked, updated]) {
    if (game) steps.push({ sql: UPDATE_GAME, params: stateColumns(game), mustChange: true });
  }
  if (created) steps.push({ sql: INSERT_GAME, params: allColumns(created) });
  if (deleted) steps.push({ sql: DELETE_GAME, params: { id: deleted.id, version: deleted.version }, mustChange: true });
  if (receipt) steps.push(keepReceipt(receipt));
  // In the order of their ids, so that two commits cannot each hold the player that the other needs.
  for (const { playerId, result } of results.toSorted((a, b) => (a.playerId < b.playerId ? -1 : 1))) {
    steps.push({ sql: `UPDATE players SET ${result} = ${result} + 1 WHERE id = @id`, params: { id: playerId } });
  }
  return steps;
}
