import type { Seek } from '../service/model.js';
import type { SeekChange } from '../service/store.js';
import type { Database, Params, Step } from './database.js';

const CHANGES: Record<SeekChange['change'], string> = {
  add: `INSERT INTO seeks (player_id, game_id, terms, is_open, expires_at)
    VALUES (@playerId, @gameId, @terms, @isOpen, @expiresAt) ON CONFLICT DO NOTHING`,
  update: `UPDATE seeks SET is_open = @isOpen, expires_at = @expiresAt
    WHERE player_id = @playerId AND game_id = @gameId AND is_open = 1`,
  remove: `DELETE FROM seeks
    WHERE player_id = @playerId AND game_id = @gameId AND is_open = @isOpen AND expires_at = @expiresAt`,
};

export function changeSeek({ change, seek }: SeekChange): Step {
  return { sql: CHANGES[change], params: { ...seek, isOpen: Number(seek.isOpen) }, mustChange: true };
}

export async function readSeeks(database: Database, condition: string, params: Params): Promise<Seek[]> {
  const columns = 'player_id AS "playerId", game_id AS "gameId", terms, is_open, expires_at AS "expiresAt"';
  type Row = Omit<Seek, 'isOpen'> & { is_open: number };
  const rows = await database.read<Row>(`SELECT ${columns} FROM seeks WHERE ${condition}`, params);
  return rows.map(({ is_open, ...seek }) => ({ ...seek, isOpen: is_open === 1 }));
}
