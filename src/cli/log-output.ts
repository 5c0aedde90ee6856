import { write, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Lines are written in batches, since a write for each would cost a request more than its game does. */
const BATCH_MS = 20;
/** If nobody reads the log, lines are dropped rather than kept for ever. */
const MAX_UNWRITTEN_CHARACTERS = 4 * 1024 * 1024;
const FULL_PIPE_RETRY_MS = 5;
const FLUSH_PATIENCE_MS = 1000;

const writeSome = promisify(write);

/**
 * Where the log's lines go. A full disk or a stuck reader costs lines, and never holds up a game or an exit.
 * Pino's own destination would retry its last write for ever.
 */
export class LogOutput {
  private unwritten = '';
  private writing: Promise<void> | null = null;

  constructor(private readonly descriptor: number) {
    // The lines before a crash are the ones that explain it.
    process.on('exit', () => {
      try {
        if (this.unwritten !== '') writeSync(descriptor, this.unwritten);
      } catch {
        // There is nowhere left to report it.
      }
    });
  }

  write(line: string): void {
    if (this.unwritten.length < MAX_UNWRITTEN_CHARACTERS) this.unwritten += line;
    this.writing ??= this.writeBatches();
  }

  /** Calls back when all is written, or when that has taken too long. */
  flush(done: () => void): void {
    const timer = setTimeout(done, FLUSH_PATIENCE_MS);
    void Promise.resolve(this.writing).then(() => {
      clearTimeout(timer);
      done();
    });
  }

  private async writeBatches(): Promise<void> {
    do {
      await sleep(BATCH_MS, null, { ref: false });
      const batch = Buffer.from(this.unwritten);
      this.unwritten = '';
      await this.writeAll(batch);
    } while (this.unwritten !== '');
    this.writing = null;
  }

  private async writeAll(bytes: Buffer): Promise<void> {
    for (let offset = 0; offset < bytes.length;) {
      try {
        offset += (await writeSome(this.descriptor, bytes, offset)).bytesWritten;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return;
        await sleep(FULL_PIPE_RETRY_MS, null, { ref: false });
      }
    }
  }
}
