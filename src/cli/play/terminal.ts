import { createInterface } from 'node:readline';

/** The input has ended, or the user pressed Ctrl-C. */
export class Quit extends Error {}

/** Asks for lines of input, whether they are typed or piped. */
export class Terminal {
  private readonly reader = createInterface({
    input: process.stdin,
    output: process.stdout,
    terminal: process.stdin.isTTY && process.stdout.isTTY,
  });
  /** The iterator is created at once, since it buffers piped lines until they are asked for. */
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private readonly interruption = new AbortController();
  private isClosed = false;

  /** Aborts on Ctrl-C, so that the computer stops thinking. */
  readonly signal = this.interruption.signal;

  constructor() {
    const interrupt = () => {
      this.interruption.abort(new Quit());
      this.close();
    };
    this.reader.on('SIGINT', interrupt).on('close', () => (this.isClosed = true));
    process.on('SIGINT', interrupt);
    // Quit when stdout closes, as when it is piped to `head`.
    process.stdout.on('error', interrupt);
  }

  say(text = ''): void {
    process.stdout.write(`${text}\n`);
  }

  async ask(prompt: string): Promise<string> {
    this.signal.throwIfAborted();
    if (this.isClosed) {
      process.stdout.write(prompt);
    } else {
      this.reader.setPrompt(prompt);
      this.reader.prompt();
    }
    const line = await this.lines.next();
    if (line.done) throw new Quit();
    // Echo piped input, so that the transcript reads as it would on a terminal.
    if (!process.stdin.isTTY) this.say(line.value.replace(/\p{Cc}/gu, ' '));
    return line.value.trim();
  }

  close(): void {
    this.reader.close();
  }
}
