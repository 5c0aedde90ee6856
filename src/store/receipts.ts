import type { GameState } from '../game/game.js';
import type { Commit, ReceiptStore } from '../service/ledger/store.js';
import type { Database, Step } from './database.js';
import { ALL_COLUMNS, allColumns, gameFrom, type GameRow } from './game-rows.js';
import { findTournament, progressColumns } from './tournaments.js';

const RECEIPTS_PER_DELETE = 500;

const IS_LIVE = `receipts.expires_at > @now AND (
  EXISTS (SELECT 1 FROM games WHERE games.id = receipts.game_id)
  OR EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = receipts.tournament_id))`;

const FIND = `SELECT fingerprint, game, tournament, is_new, expires_at FROM receipts WHERE key = @key AND ${IS_LIVE}`;

/**
 * Deletes a dead receipt before its key is reused. This cannot be a condition of the insert: there PostgreSQL would
 * see a receipt that another server has just committed but not yet its game, and would take the receipt for dead.
 */
const FREE_KEY = `DELETE FROM receipts WHERE key = @key AND NOT (${IS_LIVE})`;

const INSERT = `
  INSERT INTO receipts (key, fingerprint, game_id, game, tournament_id, tournament, is_new, expires_at)
  VALUES (@key, @fingerprint, @game_id, @game, @tournament_id, @tournament, @is_new, @expires_at)
  ON CONFLICT DO NOTHING`;

interface Row {
  fingerprint: string;
  game: string | null;
  tournament: string | null;
  is_new: number;
  expires_at: number;
}

export function receiptSteps({ receipt }: Commit): Step[] {
  if (!receipt) return [];
  const { key, fingerprint, game, tournament, isNew, expiresAt, now } = receipt;
  const subject = {
    game_id: game?.id ?? null,
    game: game ? packGame(game) : null,
    tournament_id: tournament?.id ?? null,
    tournament: tournament ? JSON.stringify(progressColumns(tournament)) : null,
  };
  const params = { key, fingerprint, ...subject, is_new: Number(isNew), expires_at: expiresAt };
  return [
    { sql: FREE_KEY, params: { key, now } },
    { sql: INSERT, params, mustChange: true },
  ];
}

export function receiptStore(database: Database): ReceiptStore {
  return {
    async find(key, now) {
      const row = (await database.read<Row>(FIND, { key, now })).at(0);
      if (!row) return null;
      const receipt = { key, fingerprint: row.fingerprint, isNew: row.is_new === 1, expiresAt: row.expires_at };
      if (row.tournament === null) return { ...receipt, game: unpackGame(String(row.game)) };
      const progress = JSON.parse(row.tournament) as { id: string };
      const tournament = await findTournament(database, progress.id, progress);
      return tournament && { ...receipt, tournament };
    },

    async deleteExpired(now) {
      const expired = `SELECT key FROM receipts WHERE expires_at <= @now LIMIT ${RECEIPTS_PER_DELETE}`;
      const sql = `DELETE FROM receipts WHERE expires_at <= @now AND key IN (${expired})`;
      while ((await database.read(expired, { now })).length > 0) await database.write([{ sql, params: { now } }]);
    },
  };
}

/*
 * Every call with an idempotency key stores its game for a day, so the row is packed: nulls are left out, and each move is one
 * character. That makes the longest game about 1.8 KB.
 */

/** The character code of cell 0 in a packed game. Lower codes include control characters, which JSON would escape. */
const FIRST_CHARACTER = 48;
const NULL_ROW = Object.fromEntries(ALL_COLUMNS.map((column) => [column, null]));

function packGame(game: GameState): string {
  const cells = String.fromCharCode(...game.moves.map((cell) => cell + FIRST_CHARACTER));
  return JSON.stringify({ ...allColumns(game), moves: null, cells }, (_, value: unknown) => value ?? undefined);
}

function unpackGame(text: string): GameState {
  const { cells, ...columns } = JSON.parse(text) as GameRow & { cells: string };
  const moves = Array.from(cells, (character) => character.charCodeAt(0) - FIRST_CHARACTER);
  return gameFrom({ ...NULL_ROW, ...columns, moves: JSON.stringify(moves) });
}
