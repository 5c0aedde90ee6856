import { pino, type Logger } from 'pino';

/** Lines are written in batches, since a write for each would cost a request more than its game does. */
const BATCH_BYTES = 8192;
const FLUSH_MS = 100;
/** If nobody reads the log, lines are dropped rather than kept for ever. */
const MAX_UNWRITTEN_BYTES = 16 * 1024 * 1024;

/** JSON lines on standard output, or readable ones if that is a terminal. */
export async function createLog(level: string): Promise<Logger> {
  const options = { level, base: null, formatters: { level: (label: string) => ({ level: label }) } };
  if (level === 'silent') return pino(options);
  if (process.stdout.isTTY) {
    const { default: pretty } = await import('pino-pretty');
    return pino(options, pretty({ singleLine: true, translateTime: 'SYS:HH:MM:ss' }));
  }
  const output = pino.destination({
    sync: false,
    minLength: BATCH_BYTES,
    maxLength: MAX_UNWRITTEN_BYTES,
    periodicFlush: FLUSH_MS,
  });
  // A full disk under the log must not stop the games.
  output.on('error', () => undefined);
  return pino(options, output);
}
