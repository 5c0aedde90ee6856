import { pino, type Logger } from 'pino';
import { LogOutput } from './log-output.js';

const STANDARD_OUTPUT = 1;

/** Shared by all the servers of a process, so that each does not leave a listener behind. */
let output: LogOutput | undefined;

/** JSON lines on standard output, or readable ones if that is a terminal. */
export async function createLog(level: string): Promise<Logger> {
  const options = { level, base: null, formatters: { level: (label: string) => ({ level: label }) } };
  if (level === 'silent') return pino(options);
  if (process.stdout.isTTY) {
    const { default: pretty } = await import('pino-pretty');
    return pino(options, pretty({ singleLine: true, translateTime: 'SYS:HH:MM:ss' }));
  }
  return pino(options, (output ??= new LogOutput(STANDARD_OUTPUT)));
}
