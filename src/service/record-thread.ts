import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InvalidRecord } from '../formats/record.js';
import type { ReplayedGame } from '../formats/replay.js';
import type { ImportOptions, RecordFile } from './record-reading.js';
import type { Reply, Task } from './record-worker.js';
import { invalidRequest } from './refusal.js';

/** Workers run compiled code, also when this file is run from its source. */
const WORKER_FILE = new URL('../../dist/service/record-worker.js', import.meta.url);
const IDLE_MS = 60_000;

/* One thread serves the process. It starts with the first long record, and ends when none has come for a while. */
let thread: Worker | null = null;
let idleTimer: NodeJS.Timeout | undefined;
let lastInLine: Promise<unknown> = Promise.resolve();

/** As `readRecord`, but off the event loop, and one record after the other. */
export async function readOnThread(file: RecordFile, options: ImportOptions): Promise<ReplayedGame> {
  const replied = lastInLine.then(() => ask({ file, options }));
  lastInLine = replied.catch(() => undefined);
  const reply = await replied;
  if ('invalidRecord' in reply) throw new InvalidRecord(reply.invalidRecord);
  if ('fieldErrors' in reply) throw invalidRequest(...reply.fieldErrors);
  return reply;
}

async function ask(task: Task): Promise<Reply> {
  clearTimeout(idleTimer);
  const worker = (thread ??= new Worker(WORKER_FILE));
  try {
    worker.postMessage(task);
    const [reply] = (await once(worker, 'message')) as [Reply];
    // An idle thread must not keep the process alive.
    worker.unref();
    idleTimer = setTimeout(endThread, IDLE_MS).unref();
    return reply;
  } catch (error) {
    endThread();
    throw error;
  }
}

function endThread(): void {
  void thread?.terminate();
  thread = null;
}
