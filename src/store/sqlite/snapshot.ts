import Sqlite from 'better-sqlite3';

/*
 * The program that `backup.ts` runs. It copies one snapshot of a database into an empty file.
 * SQLite's page-by-page backup would start again at each write of a running server.
 */

const [database, copy] = process.argv.slice(2);
try {
  const connection = new Sqlite(database, { fileMustExist: true });
  connection.prepare('VACUUM INTO ?').run(copy);
  connection.close();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
