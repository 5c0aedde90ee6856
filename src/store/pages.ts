import type { Status } from '../rules/position.js';
import type { GameFilter, LobbyFilter, Page, PageRequest } from '../service/store.js';
import type { Database, Params } from './database.js';
import { ALL_COLUMNS, GAME_WITH_NAMES, gameFrom, type GameRow, type ToMove } from './game-rows.js';

/* Every list reads a page's worth of rows from an index, however many games are stored. */

const NEXT_PAGE = `(created_at, sequence) < (@created_at, @sequence)
  ORDER BY created_at DESC, sequence DESC LIMIT @limit`;

/** Nobody can play against a deleted player. */
const HOST_REMAINS = 'EXISTS (SELECT 1 FROM players WHERE players.id = games.host_id)';
const IN_LOBBY = `listed = 1 AND guest_id IS NULL AND reserved_for IS NULL AND created_at >= @since AND ${HOST_REMAINS}`;
const IS_PLAIN =
  'blocked_wins IS NULL AND fouls IS NULL AND opening_rule IS NULL AND total_seconds IS NULL AND rated IS NULL';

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
export function readGamesOf(
  database: Database,
  player: string,
  { status, myTurn, finished }: GameFilter,
  page: PageRequest,
): Promise<Page> {
  const runs = ['host', 'guest'].flatMap((seat) =>
    STATES.filter((state) => status === undefined || state.status === status)
      .filter((state) => finished === undefined || (state.status !== 'C') === finished)
      .filter((state) => myTurn === undefined || (state.toMove === seat) === myTurn)
      .map((state) => `${seat}_id = @player AND status = '${state.status}' AND to_move = '${state.toMove}'`),
  );
  return readPage(database, runs, { player }, page);
}

export function readLobby(database: Database, since: number, page: PageRequest, filter: LobbyFilter): Promise<Page> {
  const { variant, rated, all } = filter;
  const ratedRuns = (rated === undefined ? [0, 1] : [Number(rated)]).map((value) => `coalesce(rated, 0) = ${value}`);
  let runs = [all ? IN_LOBBY : `${IN_LOBBY} AND ${IS_PLAIN}`];
  if (variant !== undefined) runs = ratedRuns.map((run) => `${IN_LOBBY} AND variant = @variant AND ${run}`);
  else if (rated !== undefined) runs = ratedRuns.map((run) => `${IN_LOBBY} AND ${run}`);
  return readPage(database, runs, { since, variant: variant ?? null }, page);
}

export function readChallenges(database: Database, player: string, page: PageRequest): Promise<Page> {
  const waiting = `reserved_for = @player AND guest_id IS NULL AND status = 'C' AND ${HOST_REMAINS}`;
  return readPage(database, [waiting], { player }, page);
}

export function readGamesInTournament(database: Database, id: string, page: PageRequest): Promise<Page> {
  return readPage(database, ['tournament_id = @id'], { id }, page);
}

/** Each of `runs` is the condition for rows that an index holds in order. */
async function readPage(database: Database, runs: string[], params: Params, page: PageRequest): Promise<Page> {
  if (runs.length === 0) return { games: [], next: null };
  const columns = `sequence, ${ALL_COLUMNS.join(', ')}`;
  const pages = runs.map((run) => `SELECT * FROM (SELECT ${columns} FROM games WHERE ${run} AND ${NEXT_PAGE}) AS run`);
  const sql = `SELECT sequence, ${GAME_WITH_NAMES} FROM (${pages.join(' UNION ALL ')}) AS games
    ORDER BY created_at DESC, sequence DESC LIMIT @limit`;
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
