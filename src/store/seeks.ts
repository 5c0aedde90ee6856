import type { Commit } from '../service/ledger/store.js';
import type { Seek, SeekChange, SeekStore } from '../service/matches/store.js';
import type { Database, Params, Step } from './database.js';

const CHANGES: Record<SeekChange['change'], string> = {
  add: `INSERT INTO seeks (player_id, game_id, terms, is_open, expires_at)
    VALUES (@playerId, @gameId, @terms, @isOpen, @expiresAt) ON CONFLICT DO NOTHING`,
  update: `UPDATE seeks SET is_open = @isOpen, expires_at = @expiresAt
    WHERE player_id = @playerId AND game_id = @gameId AND is_open = 1`,
  remove: `DELETE FROM seeks
    WHERE player_id = @playerId AND game_id = @gameId AND is_open = @isOpen AND expires_at = @expiresAt`,
};

const COLUMNS = 'player_id AS "playerId", game_id AS "gameId", terms, is_open, expires_at AS "expiresAt"';

export function seekStore(database: Database): SeekStore {
  async function read(condition: string, params: Params): Promise<Seek[]> {
    type Row = Omit<Seek, 'isOpen'> & { is_open: number };
    const rows = await database.read<Row>(`SELECT ${COLUMNS} FROM seeks WHERE ${condition}`, params);
    return rows.map(({ is_open, ...seek }) => ({ ...seek, isOpen: is_open === 1 }));
  }
  return {
    ofPlayer: async (player) => (await read('player_id = @player', { player })).at(0) ?? null,
    findOpen: async (terms) => (await read('terms = @terms AND is_open = 1', { terms })).at(0) ?? null,
    expired: (now, limit) =>
      read('is_open = 1 AND expires_at <= @now ORDER BY expires_at LIMIT @limit', { now, limit }),
  };
}

export function seekSteps({ seeks = [] }: Commit): Step[] {
  return seeks.map(({ change, seek }) => ({
    sql: CHANGES[change],
    params: { ...seek, isOpen: Number(seek.isOpen) },
    mustChange: true,
  }));
}
