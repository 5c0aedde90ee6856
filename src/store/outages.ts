import type { OutageStore } from '../service/outages/store.js';
import type { Database } from './database.js';
import { GAME_WITH_NAMES, gameFrom, type GameRow } from './game-rows.js';

const BEAT = 'UPDATE heartbeat SET alive_at = @now WHERE alive_at = @last';

const STALLED = `
  SELECT ${GAME_WITH_NAMES} FROM games
  WHERE deadline > @dueAfter AND deadline <= @dueBy AND deadline > updated_at AND updated_at < @unchangedSince
  ORDER BY deadline DESC LIMIT @limit`;

export function outageStore(database: Database): OutageStore {
  return {
    hasOneServer: database.hasOneServer,

    async lastHeartbeat() {
      return (await database.read<{ alive_at: number }>('SELECT alive_at FROM heartbeat'))[0].alive_at;
    },

    async beat(last, now) {
      await database.write([{ sql: BEAT, params: { last, now } }]);
    },

    async stalledGames(range, limit) {
      return (await database.read<GameRow>(STALLED, { ...range, limit })).map(gameFrom);
    },
  };
}
