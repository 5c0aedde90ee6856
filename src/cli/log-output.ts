import { write, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Lines are written in batches, since a write for each would cost a request more than its game does. */
const BATCH_MS = 100;
/** Text that waits for long is moved by the garbage collector, and bytes are not. */
const MAX_TEXT_CHARACTERS = 8192;
/** If nobody reads the log, lines are dropped rather than kept for ever. */
const MAX_UNWRITTEN_CHUNKS = 512;
const FULL_PIPE_RETRY_MS = 5;
const FLUSH_PATIENCE_MS = 1000;

const writeSome = promisify(write);

/**
 * Where the log's lines go. A full disk or a stuck reader costs lines, and never holds up a game or an exit.
 * Pino's own destination would retry its last write for ever.
 */
export class LogOutput {
  private readonly chunks: Buffer[] = [];
  private text = '';
  private writing: Promise<void> | null = null;

  constructor(private readonly descriptor: number) {
    // The lines before a crash are the ones that explain it.
    process.on('exit', () => {
      try {
        if (this.writing) writeSync(descriptor, this.takeUnwritten());
      } catch {
        // There is nowhere left to report it.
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
    const timer = setTimeout(done, FLUSH_PATIENCE_MS);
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
