import { statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { newId } from '../../../dist/service/ids.js';
import { gameStep, runLoad } from './load.js';
import { startInarow } from './processes.js';

/** An id's prefix follows the clock. Games made over months have every prefix, and so fill the whole index. */
const idOfAnyTime = () => newId().slice(-2) + newId().slice(2);

/** Fills a new database with copies, each under its own id, of games played through the API. Returns its size. */
export async function storeGames(file, count) {
  const server = await startInarow('--database', file, '--rate-limit', '0');
  await runLoad(server.port, gameStep, 1);
  server.stop();

  const database = new Sqlite(file).function('new_id', idOfAnyTime);
  database.pragma('cache_size = -200000');
  const names = database.pragma('table_info(games)').map(({ name }) => name);
  const columns = names.filter((name) => name !== 'sequence' && name !== 'id');
  const copy = database.prepare(`INSERT INTO games (id, ${columns}) SELECT new_id(), ${columns} FROM games LIMIT ?`);
  let missing = count - database.prepare('SELECT count(*) FROM games').pluck().get();
  while (missing > 0) missing -= copy.run(missing).changes;
  database.pragma('wal_checkpoint(TRUNCATE)');
  database.close();
  return statSync(file).size;
}
