import { chmodSync, chownSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SqlStore } from '../../src/store/sql-store.js';
import { connect } from '../../src/store/sqlite/connect.js';
import { Connection } from '../../src/store/sqlite/connection.js';
import { SqliteDatabase } from '../../src/store/sqlite/database.js';
import { codeOf, startApi } from '../support/api.js';
import { listen } from '../support/events.js';
import { tempPath } from '../support/files.js';

const NOBODY = 65534;

/** A move with a key, so that its commit needs new pages. */
const move = (api, game, key) => api.move(game, 13, 13, { headers: { 'Idempotency-Key': key } });
const BIG_GAME = {
  rules: { rows: 26, cols: 26, winLength: 26 },
  moves: Array.from({ length: 200 }, (_, cell) => ({ row: 1 + Math.floor(cell / 25), col: 1 + (cell % 25) })),
};

async function expectRefusalThenRecovery(api, game, cause, cure) {
  const [stream, key] = [await listen(api, game), crypto.randomUUID()];
  const refused = await move(api, game, key);
  expect(refused.body).toMatchObject({ code: 'storage-unavailable', detail: expect.stringContaining(cause) });
  expect(await api.read(game)).toEqual(game);

  cure();
  const { body: moved } = await move(api, game, key);
  expect(moved.moves).toHaveLength(game.moves.length + 2);
  await stream.version(2);
  expect(stream.games()).toEqual([game, moved]);
}

test('a full disk', async () => {
  const connection = connect(tempPath(), { mustExist: false });
  const api = await startApi({ store: new SqlStore(new SqliteDatabase(connection)) });
  const game = await api.create(BIG_GAME);
  // SQLite reports this limit exactly as it does a full disk.
  connection.pragma(`max_page_count = ${connection.pragma('page_count', { simple: true })}`);
  let filler;
  do filler = await api.post('/v1/games', {}, { headers: { 'Idempotency-Key': crypto.randomUUID() } });
  while (filler.status === 201);
  await expectRefusalThenRecovery(api, game, 'no room', () => connection.pragma('max_page_count = 100000'));
});

test('a commit that the disk does not confirm is not said to have changed nothing, and its retry is safe', async () => {
  const api = await startApi();
  const [game, key] = [await api.create(BIG_GAME), crypto.randomUUID()];
  const { transact } = Connection.prototype;
  vi.spyOn(Connection.prototype, 'transact').mockImplementationOnce(function (work) {
    transact.call(this, work);
    throw new Sqlite.SqliteError('disk I/O error', 'SQLITE_IOERR_FSYNC');
  });
  const { body: refusal } = await move(api, game, key);
  expect(refusal).toMatchObject({ code: 'storage-unavailable', detail: expect.stringContaining('may or may not') });
  expect((await move(api, game, key)).body.version).toBe(2);
});

test('a locked database', async () => {
  const database = tempPath();
  const api = await startApi({ database });
  const game = await api.create(BIG_GAME);
  const rival = new Sqlite(database).exec('BEGIN IMMEDIATE');
  await expectRefusalThenRecovery(api, game, 'locked', () => rival.close());
});

test('a lock that passes is waited for, while reads go on', async () => {
  const database = tempPath();
  const api = await startApi({ database });
  const game = await api.create();
  const rival = new Sqlite(database).exec('BEGIN IMMEDIATE');
  const waiting = api.move(game, 1, 1);
  for (let reads = 0; reads < 5; reads++) expect(await api.read(game)).toEqual(game);
  rival.close();
  expect(codeOf(await waiting)).toBe(200);
});

test.skipIf(process.platform === 'win32')('a read-only database', async () => {
  const database = tempPath();
  const first = await startApi({ database });
  const game = await first.create(BIG_GAME);
  await first.stop();

  chmodSync(database, 0o444);
  const api = await asUnprivilegedOwner(database, () => startApi({ database }));
  await expectRefusalThenRecovery(api, game, 'read-only', () => {
    for (const suffix of ['', '-wal', '-shm']) chmodSync(database + suffix, 0o644);
  });
});

/** Permissions do not bind root, so root becomes another user for the rest of the test. */
function asUnprivilegedOwner(file, work) {
  if (process.geteuid() === 0) {
    for (const path of [dirname(file), file]) chownSync(path, NOBODY, NOBODY);
    process.seteuid(NOBODY);
    onTestFinished(() => process.seteuid(0));
  }
  return work();
}
