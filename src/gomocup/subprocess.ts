import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { quoted, readLines } from './protocol.js';

/** A program gave no usable answer. The message names the program and says what it did instead. */
export class ProgramError extends Error {
  constructor(
    message: string,
    /** The program answered `ERROR` or `UNKNOWN`, so retrying will not help. */
    readonly isRefusal = false,
  ) {
    super(message);
  }
}

/** How long a program has to obey `END`, as in tournaments. */
const TIME_TO_END_MS = 1000;

interface PendingRequest {
  onLine(line: string): void;
  fail(failure: ProgramError): void;
}

/** A running Gomocup program and its line-based I/O. It takes one request at a time. */
export class Subprocess {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly ended: Promise<void>;
  private request: PendingRequest | null = null;
  /** Why the program can no longer answer, or null while it can. */
  private failure: ProgramError | null = null;

  constructor(
    private readonly path: string,
    args: readonly string[],
  ) {
    // A bare name is looked up on PATH. Programs look for their settings in the folder that they run in.
    const file = existsSync(path) ? resolve(path) : null;
    const [command, ...rest] = file && /\.[cm]?js$/.test(file) ? [process.execPath, file] : [file ?? path];
    const cwd = file ? dirname(file) : undefined;
    this.child = spawn(command, [...rest, ...args], { cwd, stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
    this.ended = new Promise((ended) => {
      this.child.on('error', (error) => {
        this.fail(`could not be run: ${error.message}`);
        ended();
      });
      this.child.on('exit', () => ended());
    });
    // Fail on `close`, since `exit` can fire before the last output has been read.
    this.child.on('close', (code, signal) => this.fail(`ended with ${signal ?? `status ${code ?? 0}`}`));
    // Writing to a program that has ended fails, which `close` reports better.
    this.child.stdin.on('error', () => undefined);
    readLines(this.child.stdout, (line) => this.request?.onLine(line));
  }

  get isOpen(): boolean {
    return this.failure === null;
  }

  send(...lines: string[]): void {
    this.child.stdin.write(lines.map((line) => `${line}\r\n`).join(''));
  }

  /** Sends `lines`, and returns the first output line that matches `answer`. Other output is skipped. */
  ask(lines: string[], answer: RegExp, withinMs: number): Promise<string> {
    if (this.failure) return Promise.reject(this.failure);
    const command = lines.find((line) => !line.startsWith('INFO')) ?? lines[0];
    let timer: NodeJS.Timeout;
    return new Promise<string>((answered, fail) => {
      let instead = '';
      const onLine = (line: string) => {
        if (/^(MESSAGE|DEBUG)\b/i.test(line)) return;
        if (answer.test(line)) answered(line);
        else if (/^(ERROR|UNKNOWN)\b/i.test(line)) {
          fail(new ProgramError(`${this.path} answered ${command} with ${quoted(line)}`, true));
        } else instead = `; its last line was ${quoted(line)}`;
      };
      const giveUp = () => {
        fail(new ProgramError(`${this.path} did not answer ${command} within ${withinMs} ms${instead}`));
      };
      this.request = { onLine, fail };
      timer = setTimeout(giveUp, withinMs);
      this.send(...lines);
    }).finally(() => {
      clearTimeout(timer);
      this.request = null;
    });
  }

  /** Sends `END`, and kills the program if it does not exit in time. */
  async close(): Promise<void> {
    this.fail('was stopped');
    this.child.stdin.end('END\r\n');
    const timer = setTimeout(() => this.child.kill('SIGKILL'), TIME_TO_END_MS);
    await this.ended;
    clearTimeout(timer);
    // A process that the program started may still hold its output open.
    this.child.stdout.destroy();
  }

  private fail(what: string): void {
    this.failure ??= new ProgramError(`${this.path} ${what}`);
    this.request?.fail(this.failure);
  }
}
