import type { PairScore } from '../competition/tournament.js';
import type { StoredTournament } from '../service/model.js';
import type { Bookmark, PageRequest, TournamentChange } from '../service/store.js';
import type { Database, Step } from './database.js';

/* How a tournament lies in the `tournaments` table, and who belongs to it in `members`. */

const SEQUENCE = '(SELECT sequence FROM tournaments WHERE id = @id)';

const INSERT = `
  INSERT INTO tournaments (id, version, organiser_id, settings, state, entrants, busy, scores, created_at, updated_at)
  VALUES (@id, @version, @organiser_id, @settings, @state, @entrants, @busy, @scores, @created_at, @updated_at)`;

const UPDATE = `
  UPDATE tournaments
  SET version = @version, state = @state, entrants = @entrants, busy = @busy, scores = @scores, updated_at = @updated_at
  WHERE id = @id AND version + 1 = @version`;

const JOIN = `INSERT INTO members (player_id, tournament) VALUES (@player, ${SEQUENCE}) ON CONFLICT DO NOTHING`;
const LEAVE = `DELETE FROM members WHERE player_id = @player AND tournament = ${SEQUENCE}`;

const FIND = `
  SELECT id, version, organiser_id, settings, state, entrants, busy, scores, created_at, updated_at
  FROM tournaments WHERE id = @id`;

const NAMES = `SELECT players.id, name FROM members JOIN players ON players.id = player_id WHERE tournament = ${SEQUENCE}`;

/** A pair plays at most 20 games, so each of its three counts is one digit. 64 players take 6 KB. */
const RADIX = 36;

type FixedSettings = Pick<StoredTournament, 'name' | 'terms' | 'openings'> & { gamesPerPair: number };
type Row = ReturnType<typeof progressColumns> & ReturnType<typeof fixedColumns>;

/** What a change writes, and all that a receipt has to keep. */
export function progressColumns({ id, version, roundRobin, updatedAt }: StoredTournament) {
  let scores = '';
  for (const score of roundRobin.scores) for (const count of score) scores += count.toString(RADIX);
  const [entrants, busy] = [JSON.stringify(roundRobin.entrants), JSON.stringify(roundRobin.busy)];
  return { id, version, state: roundRobin.state, entrants, busy, scores, updated_at: updatedAt };
}

function fixedColumns({ organiserId, name, terms, openings, roundRobin, createdAt }: StoredTournament) {
  const settings: FixedSettings = { name, terms, openings, gamesPerPair: roundRobin.gamesPerPair };
  return { organiser_id: organiserId, settings: JSON.stringify(settings), created_at: createdAt };
}

export function saveTournament({ saved, joined, left }: TournamentChange): Step[] {
  const { id } = saved;
  const steps: Step[] =
    saved.version === 1
      ? [{ sql: INSERT, params: { ...progressColumns(saved), ...fixedColumns(saved) } }]
      : [{ sql: UPDATE, params: progressColumns(saved), mustChange: true }];
  if (joined) steps.push({ sql: JOIN, params: { id, player: joined } });
  if (left) steps.push({ sql: LEAVE, params: { id, player: left } });
  return steps;
}

/** With `earlier`, the tournament as it was when those columns were its own. */
export async function findTournament(database: Database, id: string, earlier?: Partial<Row>) {
  const row = (await database.read<Row>(FIND, { id })).at(0);
  return row ? tournamentFrom({ ...row, ...earlier }) : null;
}

export async function readNames(database: Database, id: string): Promise<Map<string, string>> {
  const players = await database.read<{ id: string; name: string }>(NAMES, { id });
  return new Map(players.map((player) => [player.id, player.name]));
}

export async function readTournamentsOf(
  database: Database,
  player: string,
  only: 'unfinished' | null,
  { limit, after }: PageRequest,
): Promise<{ ids: string[]; next: Bookmark | null }> {
  const sql = `
    SELECT id, sequence, created_at AS "createdAt" FROM members JOIN tournaments ON sequence = tournament
    WHERE player_id = @player AND tournament < @before ${only ? "AND state <> 'finished'" : ''}
    ORDER BY tournament DESC LIMIT @limit`;
  const params = { player, before: after?.sequence ?? Number.MAX_SAFE_INTEGER, limit: limit + 1 };
  const rows = await database.read<Bookmark & { id: string }>(sql, params);
  return { ids: rows.slice(0, limit).map(({ id }) => id), next: rows.length > limit ? rows[limit - 1] : null };
}

function tournamentFrom(row: Row): StoredTournament {
  const { gamesPerPair, ...settings } = JSON.parse(row.settings) as FixedSettings;
  const count = (index: number) => parseInt(row.scores[index], RADIX);
  const scores: PairScore[] = [];
  for (let at = 0; at < row.scores.length; at += 3) scores.push([count(at), count(at + 1), count(at + 2)]);
  const [entrants, busy] = [JSON.parse(row.entrants) as string[], JSON.parse(row.busy) as number[]];
  return {
    id: row.id,
    version: row.version,
    organiserId: row.organiser_id,
    ...settings,
    roundRobin: { state: row.state, gamesPerPair, entrants, busy, scores },
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}
