import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { DatabaseRefused } from '../../service/store.js';
import { inspect } from './connect.js';

/** The child process needs compiled code, so this points into dist/ even when tests run the source. */
const SNAPSHOT_PROGRAM = fileURLToPath(new URL('../../../dist/store/sqlite/snapshot.js', import.meta.url));

/** Copies a database to a new file, as it is: one of an older release is not migrated. */
export async function backUpFile(database: string, file: string, interruption: AbortSignal): Promise<void> {
  inspect(database);
  if (fs.existsSync(file)) throw new DatabaseRefused(`${file} already exists. Name a new file for the backup.`);
  // The copy has a temporary name until it is complete, so that a broken one is never taken for a backup.
  const partial = `${file}.${process.pid}.partial`;
  try {
    removeAbandonedPartials(file);
    const descriptor = fs.openSync(partial, 'wx', 0o600);
    try {
      await takeSnapshot(database, partial, interruption);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    // Game ids are secrets, so the copy is as private as the original.
    fs.chmodSync(partial, fs.statSync(database).mode & 0o666);
    fs.renameSync(partial, file);
    syncFolder(dirname(file));
  } catch (cause) {
    for (const path of [partial, `${partial}-journal`]) if (fs.existsSync(path)) fs.rmSync(path);
    const reason = interruption.aborted ? 'it was interrupted' : (cause as Error).message.replace(partial, file);
    throw new DatabaseRefused(`Cannot write the backup ${file}: ${reason}.`, { cause });
  }
}

/** Copies the database in a child process, since only killing one can stop SQLite in the middle of a statement. */
async function takeSnapshot(database: string, partial: string, interruption: AbortSignal): Promise<void> {
  interruption.throwIfAborted();
  const child = spawn(process.execPath, [SNAPSHOT_PROGRAM, database, partial], { stdio: ['ignore', 'ignore', 'pipe'] });
  interruption.addEventListener('abort', () => child.kill('SIGKILL'));
  const [complaint] = await Promise.all([text(child.stderr), once(child, 'close')]);
  if (child.exitCode !== 0) throw new Error(complaint.trim() || 'it was interrupted');
}

/** Removes the temporary files that a killed backup of the same name left behind. */
function removeAbandonedPartials(file: string): void {
  const [folder, name] = [dirname(file), basename(file)];
  for (const entry of fs.readdirSync(folder).filter((entry) => entry.startsWith(name))) {
    const pid = Number(/^\.(\d+)\.partial(-journal)?$/.exec(entry.slice(name.length))?.[1]);
    if (pid === process.pid || (pid > 0 && !isRunning(pid))) fs.rmSync(join(folder, entry), { force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only tests whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Flushes a folder to disk, which makes a rename in it durable. Windows and some network disks refuse this. */
function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    fs.fsyncSync((descriptor = fs.openSync(folder, 'r')));
  } catch {
    // A failure is harmless: the file's contents have been flushed already.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
