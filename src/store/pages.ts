import type { Status } from '../rules/position.js';
import type { GameFilter, Page, PageRequest } from '../service/store.js';
import type { Database, Params } from './database.js';
import { GAME_WITH_NAMES, gameFrom, type GameRow, type ToMove } from './game-rows.js';

/* Every list reads a page's worth of rows from an index, however many games are stored. */

const NEXT_PAGE = `(created_at, sequence) < (@created_at, @sequence)
  ORDER BY created_at DESC, sequence DESC LIMIT @limit`;

const LOBBY = `
  SELECT sequence, ${GAME_WITH_NAMES} FROM games
  WHERE listed = 1 AND guest_id IS NULL AND reserved_for IS NULL AND created_at >= @since
    AND EXISTS (SELECT 1 FROM players WHERE players.id = games.host_id)
    AND ${NEXT_PAGE}`;

/** Every pair of `status` and `to_move` that a game can have. */
const STATES: { status: Status; toMove: ToMove }[] = [
  { status: 'C', toMove: 'host' },
  { status: 'C', toMove: 'guest' },
  { status: 'C', toMove: 'nobody' },
  { status: '*', toMove: 'nobody' },
  { status: '#', toMove: 'nobody' },
  { status: 'Q', toMove: 'nobody' },
];

/**
 * A player's games lie in the indexes as one ordered run for each seat and state. Taking a page from
 * each run that the filter allows, and merging those, serves every filter from the same two indexes.
 */
export async function readGamesOf(
  database: Database,
  player: string,
  { status, myTurn }: GameFilter,
  page: PageRequest,
): Promise<Page> {
  const runs = ['host', 'guest'].flatMap((seat) =>
    STATES.filter((state) => status === undefined || state.status === status)
      .filter((state) => myTurn === undefined || (state.toMove === seat) === myTurn)
      .map((state) => `${seat}_id = @player AND status = '${state.status}' AND to_move = '${state.toMove}'`),
  );
  if (runs.length === 0) return { games: [], next: null };
  const pages = runs.map((run) => `SELECT * FROM (SELECT * FROM games WHERE ${run} AND ${NEXT_PAGE}) AS run`);
  const sql = `SELECT sequence, ${GAME_WITH_NAMES} FROM (${pages.join(' UNION ALL ')}) AS games
    ORDER BY created_at DESC, sequence DESC LIMIT @limit`;
  return readPage(database, sql, { player }, page);
}

export function readLobby(database: Database, since: number, page: PageRequest): Promise<Page> {
  return readPage(database, LOBBY, { since }, page);
}

async function readPage(database: Database, sql: string, params: Params, page: PageRequest): Promise<Page> {
  // One row too many tells whether another page follows.
  const rows = await database.read<GameRow & { sequence: number }>(sql, {
    ...params,
    created_at: page.after?.createdAt ?? Number.MAX_SAFE_INTEGER,
    sequence: page.after?.sequence ?? 0,
    limit: page.limit + 1,
  });
  const last = rows.length > page.limit ? rows[page.limit - 1] : null;
  return {
    games: rows.slice(0, page.limit).map(gameFrom),
    next: last && { createdAt: last.created_at, sequence: last.sequence },
  };
}
