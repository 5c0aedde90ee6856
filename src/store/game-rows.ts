import type { GameState, Settings } from '../game/game.js';
import { turnOf } from '../game/turns.js';
import type { Rules } from '../rules/rules.js';

/* Maps a game to and from its row in the `games` table. The statements take their columns from here, so none can be left out. */

/** Whose move it is. This is derived from the game, and stored only so that lists can filter on it. */
export type ToMove = 'host' | 'guest' | 'nobody';

function toMoveIn(game: GameState): ToMove {
  const turn = turnOf(game);
  if (turn === null) return 'nobody';
  return turn === '#' && game.guest ? 'guest' : 'host';
}

/** The columns that every change to a game writes: all but its settings. */
export function stateColumns(game: GameState) {
  return {
    id: game.id,
    version: game.version,
    first_mark: game.first,
    moves: JSON.stringify(game.moves),
    ending: game.ending,
    status: game.status,
    to_move: toMoveIn(game),
    host_id: game.host?.id ?? null,
    guest_id: game.guest?.id ?? null,
    deadline: game.deadline,
    swap2: toJson(game.swap2),
    clock: toJson(game.clock),
    offers: toJson(game.offers),
    under_way_ply: game.underWayPly,
    rating_change: toJson(game.ratingChange),
    tournament_id: game.tournamentId,
    rematch_id: game.rematchId,
    rematch_of: game.rematchOf,
    created_at: game.createdAt,
    updated_at: game.updatedAt,
  };
}

function ruleColumns({
  rows,
  cols,
  winLength,
  overlineWins,
  maxMarks,
  vanish,
  blockedWins,
  fouls,
  gravity,
  ...unstored
}: Rules) {
  return {
    row_count: rows,
    col_count: cols,
    win_length: winLength,
    overline_wins: Number(overlineWins),
    max_marks: maxMarks,
    vanish,
    blocked_wins: blockedWins ? null : 0,
    fouls,
    gravity: gravity ? 1 : null,
    // Fails to compile while a rule has no column.
    ...(unstored satisfies Record<string, never>),
  };
}

export function allColumns(game: GameState) {
  const { settings } = game;
  return Object.assign(stateColumns(game), ruleColumns(settings.rules), {
    variant: settings.variant,
    opponent: settings.opponent,
    level: settings.level,
    think_ms: settings.thinkMs,
    origin: settings.origin,
    seed: settings.seed,
    listed: settings.listed === null ? null : Number(settings.listed),
    move_seconds: settings.moveSeconds,
    reserved_for: settings.reservedFor,
    opening_rule: settings.openingRule,
    total_seconds: settings.totalSeconds,
    increment_seconds: settings.incrementSeconds,
    rated: settings.rated ? 1 : null,
    strength: settings.strength,
    tag: settings.tag,
    imported: game.isImported ? 1 : null,
  });
}

export type GameRow = ReturnType<typeof allColumns> & { host_name?: string | null; guest_name?: string | null };

/** A dummy game, used only to list the names of the columns. */
const BLANK_GAME = gameFrom({ moves: '[]' } as GameRow);
export const STATE_COLUMNS = Object.keys(stateColumns(BLANK_GAME));
export const ALL_COLUMNS = Object.keys(allColumns(BLANK_GAME));

/**
 * What a query selects to get a `GameRow` from rows called `games`. With `games.*`, PostgreSQL would refuse
 * a prepared statement once a newer server had added a column.
 */
export const GAME_WITH_NAMES = `${ALL_COLUMNS.map((column) => `games.${column}`).join(', ')},
  (SELECT name FROM players WHERE players.id = games.host_id) AS host_name,
  (SELECT name FROM players WHERE players.id = games.guest_id) AS guest_name`;

export function gameFrom(row: GameRow): GameState {
  return {
    id: row.id,
    version: row.version,
    settings: settingsIn(row),
    first: row.first_mark,
    moves: JSON.parse(row.moves) as number[],
    ending: row.ending,
    status: row.status,
    host: row.host_id === null ? null : { id: row.host_id, name: row.host_name ?? null },
    guest: row.guest_id === null ? null : { id: row.guest_id, name: row.guest_name ?? null },
    deadline: row.deadline,
    swap2: fromJson(row.swap2) as GameState['swap2'],
    clock: fromJson(row.clock) as GameState['clock'],
    offers: fromJson(row.offers) as GameState['offers'],
    underWayPly: row.under_way_ply,
    ratingChange: fromJson(row.rating_change) as GameState['ratingChange'],
    tournamentId: row.tournament_id,
    rematchId: row.rematch_id,
    rematchOf: row.rematch_of,
    isImported: row.imported === 1,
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
    origin: row.origin,
    seed: row.seed,
    listed: row.listed === null ? null : row.listed === 1,
    moveSeconds: row.move_seconds,
    reservedFor: row.reserved_for,
    openingRule: row.opening_rule,
    totalSeconds: row.total_seconds,
    incrementSeconds: row.increment_seconds,
    rated: row.opponent === 'online' ? row.rated === 1 : null,
    strength: row.strength,
    tag: row.tag,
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
    fouls: row.fouls,
    gravity: row.gravity === 1 || undefined,
  } satisfies Record<keyof Rules, unknown>;
}

function toJson(value: object | null): string | null {
  return value && JSON.stringify(value);
}

function fromJson(text: string | null): unknown {
  return text ? JSON.parse(text) : null;
}
