import type { GameRecord, Settings } from '../service/store.js';
import type { Rules } from '../rules/rules.js';

/* How a game lies in the `games` table. */

/** The columns that a change writes. */
export function stateColumns(game: GameRecord) {
  return {
    id: game.id,
    version: game.version,
    moves: JSON.stringify(game.moves),
    ending: game.ending,
    status: game.status,
    to_move: game.toMove,
    guest_id: game.guest?.id ?? null,
    deadline: game.deadline,
    rematch_id: game.rematchId,
    updated_at: game.updatedAt,
  };
}

export function allColumns(game: GameRecord) {
  const { settings } = game;
  const { rules } = settings;
  return Object.assign(stateColumns(game), {
    variant: settings.variant,
    row_count: rules.rows,
    col_count: rules.cols,
    win_length: rules.winLength,
    overline_wins: Number(rules.overlineWins),
    max_marks: rules.maxMarks,
    vanish: rules.vanish,
    blocked_wins: rules.blockedWins ? null : 0,
    fouls: rules.fouls,
    opponent: settings.opponent,
    level: settings.level,
    think_ms: settings.thinkMs,
    first_mark: settings.first,
    origin: settings.origin,
    seed: settings.seed,
    listed: settings.listed === null ? null : Number(settings.listed),
    move_seconds: settings.moveSeconds,
    reserved_for: settings.reservedFor,
    host_id: game.host?.id ?? null,
    rematch_of: game.rematchOf,
    created_at: game.createdAt,
  });
}

export type GameRow = ReturnType<typeof allColumns> & { host_name?: string | null; guest_name?: string | null };

/** What a query selects to get a `GameRow` from rows called `games`. */
export const GAME_WITH_NAMES = `games.*,
  (SELECT name FROM players WHERE players.id = games.host_id) AS host_name,
  (SELECT name FROM players WHERE players.id = games.guest_id) AS guest_name`;

export function gameFrom(row: GameRow): GameRecord {
  return {
    id: row.id,
    version: row.version,
    settings: settingsIn(row),
    moves: JSON.parse(row.moves) as number[],
    ending: row.ending,
    status: row.status,
    toMove: row.to_move,
    host: row.host_id === null ? null : { id: row.host_id, name: row.host_name ?? null },
    guest: row.guest_id === null ? null : { id: row.guest_id, name: row.guest_name ?? null },
    deadline: row.deadline,
    rematchId: row.rematch_id,
    rematchOf: row.rematch_of,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}

function settingsIn(row: GameRow): Settings {
  return {
    variant: row.variant,
    rules: rulesIn(row),
    opponent: row.opponent,
    level: row.level,
    thinkMs: row.think_ms,
    first: row.first_mark,
    origin: row.origin,
    seed: row.seed,
    listed: row.listed === null ? null : row.listed === 1,
    moveSeconds: row.move_seconds,
    reservedFor: row.reserved_for,
  };
}

function rulesIn(row: GameRow): Rules {
  return {
    rows: row.row_count,
    cols: row.col_count,
    winLength: row.win_length,
    overlineWins: row.overline_wins === 1,
    maxMarks: row.max_marks,
    vanish: row.vanish,
    blockedWins: row.blocked_wins !== 0,
    fouls: row.fouls ?? null,
  };
}
