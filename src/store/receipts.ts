import type { GameState } from '../game/game.js';
import type { Commit, Receipt } from '../service/store.js';
import type { Database, Step } from './database.js';
import { ALL_COLUMNS, allColumns, gameFrom, type GameRow } from './game-rows.js';

const RECEIPTS_PER_DELETE = 500;

const IS_LIVE = `receipts.expires_at > @now AND EXISTS (SELECT 1 FROM games WHERE games.id = receipts.game_id)`;

const FIND = `SELECT fingerprint, game, is_new, expires_at FROM receipts WHERE key = @key AND ${IS_LIVE}`;

const KEEP = `
  INSERT INTO receipts (key, fingerprint, game_id, game, is_new, expires_at)
  VALUES (@key, @fingerprint, @game_id, @game, @is_new, @expires_at)
  ON CONFLICT (key) DO UPDATE
  SET fingerprint = @fingerprint, game_id = @game_id, game = @game, is_new = @is_new, expires_at = @expires_at
  WHERE NOT (${IS_LIVE})`;

export function keepReceipt(receipt: NonNullable<Commit['receipt']>): Step {
  const { key, fingerprint, game, isNew, expiresAt, now } = receipt;
  const subject = { game_id: game.id, game: packGame(game) };
  const params = { key, fingerprint, ...subject, is_new: Number(isNew), expires_at: expiresAt, now };
  return { sql: KEEP, params, mustChange: true };
}

export async function findReceipt(database: Database, key: string, now: number): Promise<Receipt | null> {
  type Row = { fingerprint: string; game: string; is_new: number; expires_at: number };
  const row = (await database.read<Row>(FIND, { key, now })).at(0);
  if (!row) return null;
  const { fingerprint, is_new, expires_at } = row;
  return { key, fingerprint, game: unpackGame(row.game), isNew: is_new === 1, expiresAt: expires_at };
}

export async function forgetExpiredReceipts(database: Database, now: number): Promise<void> {
  const expired = `SELECT key FROM receipts WHERE expires_at <= @now LIMIT ${RECEIPTS_PER_DELETE}`;
  const sql = `DELETE FROM receipts WHERE expires_at <= @now AND key IN (${expired})`;
  while ((await database.read(expired, { now })).length > 0) await database.write([{ sql, params: { now } }]);
}

/*
 * Every keyed call keeps its game for a day, so the row is packed: nulls are left out, and each move is one
 * character. That makes the longest game about 1.8 KB.
 */

/** Where printable characters begin, with room for the few that JSON would escape. */
const FIRST_CHARACTER = 48;
const NULL_ROW = Object.fromEntries(ALL_COLUMNS.map((column) => [column, null]));

function packGame(game: GameState): string {
  const cells = String.fromCharCode(...game.moves.map((cell) => cell + FIRST_CHARACTER));
  return JSON.stringify({ ...allColumns(game), moves: null, cells }, (_, value: unknown) => value ?? undefined);
}

/** Release 0.1.0 wrote the row as it is, without the later columns. */
function unpackGame(text: string): GameState {
  const { cells, ...columns } = JSON.parse(text) as GameRow & { cells?: string };
  const moves = cells === undefined ? columns.moves : `[${Array.from(cells, toCell).join()}]`;
  return gameFrom({ ...NULL_ROW, ...columns, moves });
}

function toCell(character: string): number {
  return character.charCodeAt(0) - FIRST_CHARACTER;
}
