import { NO_ABSENCES, type Absences, type PairScore, type RoundRobin } from '../competition/round-robin.js';
import type { Terms } from '../game/game.js';
import { rulesOf } from '../rules/variants.js';
import type { Commit } from '../service/ledger/store.js';
import type { PageKey } from '../service/paging.js';
import type { Player } from '../service/players/store.js';
import type { StoredTournament, TournamentStore } from '../service/tournaments/store.js';
import type { Database, Step } from './database.js';
import { pruneTournaments } from './prune.js';

/* The `tournaments` table, and `members`, which links each tournament to its organiser and entrants. */

const SEQUENCE = '(SELECT sequence FROM tournaments WHERE id = @id)';

const INSERT = `
  INSERT INTO tournaments (id, version, organiser_id, settings, state, entrants, busy, scores, absences,
    created_at, updated_at)
  VALUES (@id, @version, @organiser_id, @settings, @state, @entrants, @busy, @scores, @absences,
    @created_at, @updated_at)`;

const UPDATE = `
  UPDATE tournaments
  SET version = @version, state = @state, entrants = @entrants, busy = @busy, scores = @scores, absences = @absences,
    updated_at = @updated_at
  WHERE id = @id AND version + 1 = @version`;

const DELETE = 'DELETE FROM tournaments WHERE id = @id';
const JOIN = `INSERT INTO members (player_id, tournament) VALUES (@player, ${SEQUENCE}) ON CONFLICT DO NOTHING`;
const LEAVE = `DELETE FROM members WHERE player_id = @player AND tournament = ${SEQUENCE}`;

const FIND = `
  SELECT id, version, organiser_id, settings, state, entrants, busy, scores, absences, created_at, updated_at
  FROM tournaments WHERE id = @id`;

const NAMES = `SELECT players.id, name FROM members JOIN players ON players.id = player_id WHERE tournament = ${SEQUENCE}`;

/** Scores are stored in base 36: a pair plays at most 20 games, so its wins, losses and draws take a digit each. */
const RADIX = 36;

const DEFAULT_TERMS: Terms = {
  variant: 'classic',
  rules: rulesOf('classic'),
  openingRule: null,
  origin: 1,
  moveSeconds: null,
  totalSeconds: null,
  incrementSeconds: null,
  rated: false,
};

type FixedSettings = Pick<StoredTournament, 'name' | 'terms' | 'openings'> & { gamesPerPair: number; dropIn?: boolean };
type Row = ReturnType<typeof progressColumns> & ReturnType<typeof fixedColumns>;

/** The columns that can change after a tournament is created. A receipt stores only these. */
export function progressColumns({ id, version, roundRobin, updatedAt }: StoredTournament) {
  let scores = '';
  for (const score of roundRobin.scores) for (const count of score) scores += count.toString(RADIX);
  const [entrants, busy] = [JSON.stringify(roundRobin.entrants), JSON.stringify(roundRobin.playing.flat())];
  const absences = JSON.stringify(roundRobin.absences) as string | null;
  const state = roundRobin.isFinishing ? ('finishing' as const) : roundRobin.state;
  return { id, version, state, entrants, busy, scores, absences, updated_at: updatedAt };
}

function fixedColumns({ organiserId, name, terms, openings, roundRobin, createdAt }: StoredTournament) {
  const settings: FixedSettings = {
    name,
    terms,
    openings,
    gamesPerPair: roundRobin.gamesPerPair,
    dropIn: roundRobin.dropIn,
  };
  return { organiser_id: organiserId, settings: JSON.stringify(settings), created_at: createdAt };
}

export function tournamentSteps({ tournament, deletedTournamentId }: Commit): Step[] {
  if (deletedTournamentId !== undefined) return [{ sql: DELETE, params: { id: deletedTournamentId } }];
  if (!tournament) return [];
  const { saved, joined, left } = tournament;
  const { id } = saved;
  const steps: Step[] =
    saved.version === 1
      ? [{ sql: INSERT, params: { ...progressColumns(saved), ...fixedColumns(saved) } }]
      : [{ sql: UPDATE, params: progressColumns(saved), mustChange: true }];
  if (joined) steps.push({ sql: JOIN, params: { id, player: joined } });
  if (left) steps.push({ sql: LEAVE, params: { id, player: left } });
  return steps;
}

/** `earlier` overrides the stored columns, to rebuild the tournament that a receipt answered with. */
export async function findTournament(database: Database, id: string, earlier?: Partial<Row>) {
  const row = (await database.read<Row>(FIND, { id })).at(0);
  return row ? tournamentFrom({ ...row, ...earlier }) : null;
}

export function tournamentStore(database: Database): TournamentStore {
  return {
    find: (id) => findTournament(database, id),

    async namesIn(id) {
      return new Map((await database.read<Player>(NAMES, { id })).map((player) => [player.id, player.name]));
    },

    async idsOfPlayer(player, only, { limit, after }) {
      const sql = `
        SELECT id, sequence, created_at AS "createdAt" FROM members JOIN tournaments ON sequence = tournament
        WHERE player_id = @player AND tournament < @before ${only ? "AND state <> 'finished'" : ''}
        ORDER BY tournament DESC LIMIT @limit`;
      const params = { player, before: after?.sequence ?? Number.MAX_SAFE_INTEGER, limit: limit + 1 };
      const rows = await database.read<PageKey & { id: string }>(sql, params);
      return { items: rows.slice(0, limit).map(({ id }) => id), next: rows.length > limit ? rows[limit - 1] : null };
    },

    prune: (idleBefore, { dryRun }) => pruneTournaments(database, idleBefore, dryRun),
  };
}

function tournamentFrom(row: Row): StoredTournament {
  const { gamesPerPair, dropIn = false, terms, ...settings } = JSON.parse(row.settings) as FixedSettings;
  const count = (index: number) => parseInt(row.scores[index], RADIX);
  const scores: PairScore[] = [];
  for (let at = 0; at < row.scores.length; at += 3) scores.push([count(at), count(at + 1), count(at + 2)]);
  const [entrants, busy] = [JSON.parse(row.entrants) as string[], JSON.parse(row.busy) as number[]];
  // `busy` lists the two players of each game side by side.
  const playing: RoundRobin['playing'] = [];
  for (let at = 0; at < busy.length; at += 2) playing.push([busy[at], busy[at + 1]]);
  const absences = { ...NO_ABSENCES, ...(JSON.parse(row.absences ?? '{}') as Partial<Absences>) };
  const [state, isFinishing] = row.state === 'finishing' ? ['running' as const, true] : [row.state, false];
  return {
    id: row.id,
    version: row.version,
    organiserId: row.organiser_id,
    ...settings,
    // A term or rule that was added after the tournament was stored gets its default.
    terms: { ...DEFAULT_TERMS, ...terms, rules: rulesOf('classic', terms.rules) },
    roundRobin: { state, isFinishing, gamesPerPair, entrants, playing, scores, dropIn, absences },
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}
