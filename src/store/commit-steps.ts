import type { Commit } from '../service/store.js';
import type { Step } from './database.js';
import { allColumns, stateColumns } from './game-rows.js';

const INSERT_GAME = `
  INSERT INTO games (
    id, version, variant, row_count, col_count, win_length, overline_wins, max_marks, vanish, opponent,
    level, think_ms, first_mark, origin, seed, listed, move_seconds, reserved_for, moves, ending, status,
    to_move, host_id, guest_id, deadline, rematch_id, rematch_of, created_at, updated_at, blocked_wins, fouls
  ) VALUES (
    @id, @version, @variant, @row_count, @col_count, @win_length, @overline_wins, @max_marks, @vanish, @opponent,
    @level, @think_ms, @first_mark, @origin, @seed, @listed, @move_seconds, @reserved_for, @moves, @ending, @status,
    @to_move, @host_id, @guest_id, @deadline, @rematch_id, @rematch_of, @created_at, @updated_at, @blocked_wins, @fouls
  )`;

const UPDATE_GAME = `
  UPDATE games
  SET version = @version, moves = @moves, ending = @ending, status = @status, to_move = @to_move,
    guest_id = @guest_id, deadline = @deadline, rematch_id = @rematch_id, updated_at = @updated_at
  WHERE id = @id AND version + 1 = @version`;

const DELETE_GAME = 'DELETE FROM games WHERE id = @id AND version = @version';

const KEEP_RECEIPT = `
  INSERT INTO receipts (key, fingerprint, game_id, game, is_new, expires_at)
  VALUES (@key, @fingerprint, @game_id, @game, @is_new, @expires_at)
  ON CONFLICT (key) DO UPDATE
  SET fingerprint = @fingerprint, game_id = @game_id, game = @game, is_new = @is_new, expires_at = @expires_at
  WHERE receipts.expires_at <= @now`;

/** The statements of one commit. */
export function stepsOf({ created, updated, deleted, receipt, results = [] }: Commit): Step[] {
  const steps: Step[] = [];
  if (updated) steps.push({ sql: UPDATE_GAME, params: stateColumns(updated), mustChange: true });
  if (created) steps.push({ sql: INSERT_GAME, params: allColumns(created) });
  if (deleted) steps.push({ sql: DELETE_GAME, params: { id: deleted.id, version: deleted.version }, mustChange: true });
  if (receipt) {
    const { key, fingerprint, game, isNew, expiresAt, now } = receipt;
    const row = JSON.stringify(allColumns(game));
    const params = { key, fingerprint, game_id: game.id, game: row, is_new: Number(isNew), expires_at: expiresAt, now };
    steps.push({ sql: KEEP_RECEIPT, params, mustChange: true });
  }
  // In the order of their ids, so that two commits cannot each hold the player that the other needs.
  for (const { playerId, result } of results.toSorted((a, b) => (a.playerId < b.playerId ? -1 : 1))) {
    steps.push({ sql: `UPDATE players SET ${result} = ${result} + 1 WHERE id = @id`, params: { id: playerId } });
  }
  return steps;
}
