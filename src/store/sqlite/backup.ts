import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { DatabaseRefused } from '../../service/store.js';
import type { Connection } from './connection.js';

/** Copies one snapshot. SQLite's page-by-page backup would start again at each write of a running server. */
export function backUp(connection: Connection, file: string): void {
  if (existsSync(file)) throw new DatabaseRefused(`${file} already exists. Name a new file for the backup.`);
  // Under another name until it is whole, so that a broken copy is never taken for a backup.
  const partial = `${file}.${process.pid}.partial`;
  try {
    connection.run('VACUUM INTO @partial', { partial });
    const descriptor = openSync(partial, 'r+');
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(partial, file);
  } catch (cause) {
    if (existsSync(partial)) rmSync(partial);
    const reason = (cause as Error).message.replace(`: ${partial}`, '');
    throw new DatabaseRefused(`Cannot write the backup ${file}: ${reason}.`, { cause });
  }
}
