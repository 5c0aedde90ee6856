import type { Status } from '../rules/position.js';
import type { GameStore } from '../service/games/store.js';
import { newGamesIn, type Commit } from '../service/ledger/store.js';
import type { PageRequest } from '../service/paging.js';
import type { Database, Params, Step } from './database.js';
import {
  ALL_COLUMNS,
  allColumns,
  GAME_WITH_NAMES,
  gameFrom,
  STATE_COLUMNS,
  stateColumns,
  type GameRow,
  type ToMove,
} from './game-rows.js';
import { pruneGames } from './prune.js';

const FIND = `SELECT ${GAME_WITH_NAMES} FROM games WHERE id = @id`;
const INSERT = `INSERT INTO games (${ALL_COLUMNS.join(', ')}) VALUES (${ALL_COLUMNS.map((name) => `@${name}`).join(', ')})`;
const assignments = STATE_COLUMNS.filter((column) => column !== 'id').map((column) => `${column} = @${column}`);
const UPDATE = `UPDATE games SET ${assignments.join(', ')} WHERE id = @id AND version + 1 = @version`;
const DELETE = 'DELETE FROM games WHERE id = @id AND version = @version';

const ON_CLOCK = 'SELECT 1 FROM games WHERE id = @id AND deadline IS NOT NULL AND @player IN (host_id, guest_id)';
/** Looks only at the newest 50 games for each seat and turn, since a player may have any number. */
const ANY_ON_CLOCK = ['host', 'guest']
  .flatMap((seat) => ['host', 'guest'].map((turn) => `${seat}_id = @player AND status = 'C' AND to_move = '${turn}'`))
  .map((range) => `SELECT deadline FROM games WHERE ${range} ORDER BY created_at DESC LIMIT 50`)
  .map((newest) => `SELECT 1 FROM (${newest}) AS newest WHERE deadline IS NOT NULL`)
  .join(' UNION ALL ')
  .concat(' LIMIT 1');

const NEWEST_FIRST = { beyond: '<', order: 'created_at DESC, sequence DESC', start: Number.MAX_SAFE_INTEGER };
const OLDEST_FIRST = { beyond: '>', order: 'created_at, sequence', start: -1 };

/** Hides the waiting games of deleted players, which nobody can join. */
const HOST_REMAINS = 'EXISTS (SELECT 1 FROM players WHERE players.id = games.host_id)';
const IN_LOBBY = `listed = 1 AND guest_id IS NULL AND reserved_for IS NULL AND created_at >= @since AND ${HOST_REMAINS}`;
const IS_PLAIN = `blocked_wins IS NULL AND fouls IS NULL AND opening_rule IS NULL AND total_seconds IS NULL
  AND rated IS NULL AND gravity IS NULL`;

/** A subquery, or the database would look for these few games by reading all of the tournament's in order. */
const RUNNING_IN_TOURNAMENT = `id IN (SELECT id FROM games WHERE tournament_id = @id AND status = 'C')`;

/** Every pair of `status` and `to_move` that a game can have. */
const STATES: { status: Status; toMove: ToMove }[] = [
  { status: 'C', toMove: 'host' },
  { status: 'C', toMove: 'guest' },
  { status: 'C', toMove: 'nobody' },
  { status: '*', toMove: 'nobody' },
  { status: '#', toMove: 'nobody' },
  { status: 'Q', toMove: 'nobody' },
];

export function gameStore(database: Database): GameStore {
  return {
    async find(id) {
      return (await database.read<GameRow>(FIND, { id })).map(gameFrom).at(0) ?? null;
    },

    // A player's games form one index range for each seat and state, so the same indexes serve every filter.
    ofPlayer(player, { status, myTurn, finished, tag }, page) {
      const tagged = tag === undefined ? '' : ' AND tag = @tag';
      const ranges = ['host', 'guest'].flatMap((seat) =>
        STATES.filter((state) => status === undefined || state.status === status)
          .filter((state) => finished === undefined || (state.status !== 'C') === finished)
          .filter((state) => myTurn === undefined || (state.toMove === seat) === myTurn)
          .map(
            (state) => `${seat}_id = @player${tagged} AND status = '${state.status}' AND to_move = '${state.toMove}'`,
          ),
      );
      return readPage(database, ranges, { player, tag: tag ?? null }, page);
    },

    inLobby(since, page, { variant, rated, all } = {}) {
      const byRated = (rated === undefined ? [0, 1] : [Number(rated)]).map((value) => `coalesce(rated, 0) = ${value}`);
      let ranges = [all ? IN_LOBBY : `${IN_LOBBY} AND ${IS_PLAIN}`];
      if (variant !== undefined) ranges = byRated.map((range) => `${IN_LOBBY} AND variant = @variant AND ${range}`);
      else if (rated !== undefined) ranges = byRated.map((range) => `${IN_LOBBY} AND ${range}`);
      return readPage(database, ranges, { since, variant: variant ?? null }, page);
    },

    challengesTo(player, page) {
      const waiting = `reserved_for = @player AND guest_id IS NULL AND status = 'C' AND ${HOST_REMAINS}`;
      return readPage(database, [waiting], { player }, page);
    },

    inTournament(id, page, { finished } = {}) {
      const range =
        finished === false ? RUNNING_IN_TOURNAMENT : `tournament_id = @id${finished ? " AND status <> 'C'" : ''}`;
      return readPage(database, [range], { id }, page);
    },

    oldestInTournament: (id, page) => readPage(database, ['tournament_id = @id'], { id }, page, OLDEST_FIRST),

    async runningInTournament(id, player) {
      const sql = `SELECT ${GAME_WITH_NAMES} FROM games
        WHERE tournament_id = @id AND status = 'C' AND @player IN (host_id, guest_id)`;
      return (await database.read<GameRow>(sql, { id, player })).map(gameFrom).at(0) ?? null;
    },

    async nextDeadline(after) {
      const sql = 'SELECT min(deadline) AS deadline FROM games WHERE deadline > @after';
      return (await database.read<{ deadline: number | null }>(sql, { after }))[0].deadline;
    },

    async overdue(now) {
      const place = 'row_number() OVER (PARTITION BY coalesce(tournament_id, id) ORDER BY deadline)';
      const sql = `SELECT id FROM (SELECT id, deadline, ${place} AS place FROM games WHERE deadline <= @now) AS overdue
        WHERE place = 1 ORDER BY deadline`;
      return (await database.read<{ id: string }>(sql, { now })).map(({ id }) => id);
    },

    async overdueOf(player, now) {
      const sql = 'SELECT id FROM games WHERE deadline <= @now AND @player IN (host_id, guest_id)';
      return (await database.read<{ id: string }>(sql, { player, now })).map(({ id }) => id);
    },

    async isOnClock(player, id) {
      return (await database.read(id === null ? ANY_ON_CLOCK : ON_CLOCK, { player, id })).length > 0;
    },

    prune: (idleBefore, { dryRun }) => pruneGames(database, idleBefore, dryRun),
  };
}

export function changedGameSteps({ unlinked, updated, deleted }: Commit): Step[] {
  const steps: Step[] = [];
  for (const game of [unlinked, updated]) {
    if (game) steps.push({ sql: UPDATE, params: stateColumns(game), mustChange: true });
  }
  if (deleted) steps.push({ sql: DELETE, params: { id: deleted.id, version: deleted.version }, mustChange: true });
  return steps;
}

export function newGameSteps(commit: Commit): Step[] {
  return newGamesIn(commit).map((game) => ({ sql: INSERT, params: allColumns(game) }));
}

/** Reads a page from each index range and merges them, so that the cost does not grow with the number of games. */
async function readPage(
  database: Database,
  ranges: string[],
  params: Params,
  page: PageRequest,
  { beyond, order, start } = NEWEST_FIRST,
) {
  if (ranges.length === 0) return { items: [], next: null };
  const columns = `sequence, ${ALL_COLUMNS.join(', ')}`;
  const nextPage = `(created_at, sequence) ${beyond} (@created_at, @sequence) ORDER BY ${order} LIMIT @limit`;
  const pages = ranges.map(
    (range) => `SELECT * FROM (SELECT ${columns} FROM games WHERE ${range} AND ${nextPage}) AS page`,
  );
  const sql = `SELECT sequence, ${GAME_WITH_NAMES} FROM (${pages.join(' UNION ALL ')}) AS games
    ORDER BY ${order} LIMIT @limit`;
  // One row beyond the limit shows whether another page follows.
  const rows = await database.read<GameRow & { sequence: number }>(sql, {
    ...params,
    created_at: page.after?.createdAt ?? start,
    sequence: page.after?.sequence ?? 0,
    limit: page.limit + 1,
  });
  const last = rows.length > page.limit ? rows[page.limit - 1] : null;
  return {
    items: rows.slice(0, page.limit).map(gameFrom),
    next: last && { createdAt: last.created_at, sequence: last.sequence },
  };
}
