import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { startProgram } from '../support/command.js';
import { ROOT } from '../support/files.js';
import { copyOfRelease, expectWhole } from '../support/releases.js';

/** Opens a database, and is killed when the migration has run up to a statement, with its pages spilt to the disk. */
const KILLED_MIDWAY = `
  import Sqlite from 'better-sqlite3';
  import { openStore } from './dist/store/open.js';
  const [file, statement] = process.argv.slice(1);
  const { exec } = Sqlite.prototype;
  Sqlite.prototype.exec = function (sql) {
    if (!sql.includes(statement)) return exec.call(this, sql);
    exec.call(this, 'PRAGMA cache_size = 1;' + sql.slice(0, sql.indexOf(statement)));
    process.kill(process.pid, 'SIGKILL');
  };
  await openStore(file);`;

test.each(['INSERT INTO receipts', 'CREATE TABLE members'])(
  'a kill in mid-migration, at %s, leaves a database that opens whole',
  async (statement) => {
    const file = copyOfRelease('0.1.0');
    const args = ['--input-type=module', '--eval', KILLED_MIDWAY, file, statement];
    expect(await startProgram(process.execPath, args, { cwd: ROOT }).ended).toMatchObject({ stderr: '' });
    const database = new Sqlite(file, { readonly: true });
    expect(database.pragma('user_version', { simple: true })).toBe(1);
    database.close();
    await expectWhole('0.1.0', file);
  },
);
