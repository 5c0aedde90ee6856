import type { Commit } from '../service/store.js';
import type { Step } from './database.js';
import { ALL_COLUMNS, allColumns, STATE_COLUMNS, stateColumns } from './game-rows.js';
import { saveRating } from './ratings.js';
import { keepReceipt } from './receipts.js';
import { changeSeek } from './seeks.js';
import { saveTournament } from './tournaments.js';

const INSERT_GAME = `
  INSERT INTO games (${ALL_COLUMNS.join(', ')}) VALUES (${ALL_COLUMNS.map((column) => `@${column}`).join(', ')})`;

const assignments = STATE_COLUMNS.filter((column) => column !== 'id').map((column) => `${column} = @${column}`);
const UPDATE_GAME = `UPDATE games SET ${assignments.join(', ')} WHERE id = @id AND version + 1 = @version`;

const DELETE_GAME = 'DELETE FROM games WHERE id = @id AND version = @version';

/** The statements of one commit. */
export function stepsOf(commit: Commit): Step[] {
  const { created, updated, unlinked, deleted, tournament, seeks = [], receipt, results = [], ratings = [] } = commit;
  const steps: Step[] = [];
  for (const game of [unlinked, updated]) {
    if (game) steps.push({ sql: UPDATE_GAME, params: stateColumns(game), mustChange: true });
  }
  if (deleted) steps.push({ sql: DELETE_GAME, params: { id: deleted.id, version: deleted.version }, mustChange: true });
  if (tournament) steps.push(...saveTournament(tournament));
  steps.push(...seeks.map(changeSeek));
  for (const game of [created, ...(tournament?.games ?? [])]) {
    if (game) steps.push({ sql: INSERT_GAME, params: allColumns(game) });
  }
  if (receipt) steps.push(...keepReceipt(receipt));
  for (const { playerId, result } of inLockOrder(results)) {
    steps.push({ sql: `UPDATE players SET ${result} = ${result} + 1 WHERE id = @id`, params: { id: playerId } });
  }
  return [...steps, ...inLockOrder(ratings).map(saveRating)];
}

/** In the order of their ids, so that two commits cannot each hold the player that the other needs. */
function inLockOrder<Row extends { playerId: string }>(rows: Row[]): Row[] {
  return rows.toSorted((a, b) => (a.playerId < b.playerId ? -1 : 1));
}
