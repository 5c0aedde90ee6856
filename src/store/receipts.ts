import type { GameState } from '../game/game.js';
import type { Receipt } from '../service/model.js';
import type { Commit } from '../service/store.js';
import type { Database, Step } from './database.js';
import { ALL_COLUMNS, allColumns, gameFrom, type GameRow } from './game-rows.js';
import { findTournament, progressColumns } from './tournaments.js';

const RECEIPTS_PER_DELETE = 500;

const IS_LIVE = `receipts.expires_at > @now AND (
  EXISTS (SELECT 1 FROM games WHERE games.id = receipts.game_id)
  OR EXISTS (SELECT 1 FROM tournaments WHERE tournaments.id = receipts.tournament_id))`;

const FIND = `SELECT fingerprint, game, tournament, is_new, expires_at FROM receipts WHERE key = @key AND ${IS_LIVE}`;

/**
 * A statement of its own. As a condition of the insert, PostgreSQL would see the receipt that another server has
 * just committed but not yet its game, and would take the key for free.
 */
const FREE_KEY = `DELETE FROM receipts WHERE key = @key AND NOT (${IS_LIVE})`;

const KEEP = `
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

export function keepReceipt(receipt: NonNullable<Commit['receipt']>): Step[] {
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
    { sql: KEEP, params, mustChange: true },
  ];
}

export async function findReceipt(database: Database, key: string, now: number): Promise<Receipt | null> {
  const row = (await database.read<Row>(FIND, { key, now })).at(0);
  if (!row) return null;
  const receipt = { key, fingerprint: row.fingerprint, isNew: row.is_new === 1, expiresAt: row.expires_at };
  if (row.tournament === null) return { ...receipt, game: unpackGame(String(row.game)) };
  const progress = JSON.parse(row.tournament) as ReturnType<typeof progressColumns>;
  const tournament = await findTournament(database, progress.id, progress);
  return tournament && { ...receipt, tournament };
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
