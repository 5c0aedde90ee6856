import { parentPort } from 'node:worker_threads';
import { InvalidRecord } from '../formats/record.js';
import type { ReplayedGame } from '../formats/replay.js';
import { readRecord, type ImportOptions, type RecordFile } from './record-reading.js';
import { Refusal, type FieldError } from './refusal.js';

export interface Task {
  file: RecordFile;
  options: ImportOptions;
}

/** An error loses its class between threads, so refusals travel as values. Any other error ends the thread. */
export type Reply = ReplayedGame | { invalidRecord: string } | { fieldErrors: FieldError[] };

parentPort?.on('message', (task: Task) => parentPort?.postMessage(replyTo(task)));

function replyTo({ file, options }: Task): Reply {
  try {
    return readRecord(file, options);
  } catch (error) {
    if (error instanceof InvalidRecord) return { invalidRecord: error.message };
    if (error instanceof Refusal && error.errors) return { fieldErrors: error.errors };
    throw error;
  }
}
