import { write, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Log lines are batched for this long, since a write for each costs more than handling the request. */
const BATCH_MS = 100;
/** Pending text is encoded to a Buffer at this length, since the garbage collector copies long-lived strings. */
const MAX_TEXT_CHARACTERS = 8192;
/** If nobody reads the log, lines are dropped rather than kept for ever. */
const MAX_UNWRITTEN_CHUNKS = 512;
const FULL_PIPE_RETRY_MS = 5;
const FLUSH_TIMEOUT_MS = 1000;

const writeSome = promisify(write);

/**
 * The log's destination. A full disk or a stuck reader loses lines, but never blocks a game or an exit. Pino's own
 * destination would retry its last write for ever.
 */
export class LogOutput {
  private readonly chunks: Buffer[] = [];
  private text = '';
  private writing: Promise<void> | null = null;

  constructor(private readonly descriptor: number) {
    // Flush on exit, since the last lines explain a crash.
    process.on('exit', () => {
      try {
        if (this.writing) writeSync(descriptor, this.takeUnwritten());
      } catch {
        // A failed write of the log cannot itself be logged.
      }
    });
  }

  write(line: string): void {
    if (this.chunks.length < MAX_UNWRITTEN_CHUNKS) this.text += line;
    if (this.text.length > MAX_TEXT_CHARACTERS) this.encodeText();
    this.writing ??= this.writeBatches();
  }

  /** Calls back when all is written, or when that has taken too long. */
  flush(done: () => void): void {
    const timer = setTimeout(done, FLUSH_TIMEOUT_MS);
    void Promise.resolve(this.writing).then(() => {
      clearTimeout(timer);
      done();
    });
  }

  private encodeText(): void {
    this.chunks.push(Buffer.from(this.text));
    this.text = '';
  }

  private takeUnwritten(): Buffer {
    this.encodeText();
    return Buffer.concat(this.chunks.splice(0));
  }

  private async writeBatches(): Promise<void> {
    do {
      await sleep(BATCH_MS, null, { ref: false });
      await this.writeAll(this.takeUnwritten());
    } while (this.chunks.length > 0 || this.text !== '');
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
