import {
  createClient,
  InarowError,
  type Level,
  type Mark,
  type TextStyle,
  type VariantName,
} from '../../client/index.js';
import { CommandError } from '../command-error.js';
import { TerminalGame } from './game.js';
import { Quit, Terminal } from './terminal.js';

export interface PlayOptions {
  url?: string;
  variant: VariantName;
  level?: Level;
  local?: boolean;
  first: Mark;
  origin: 0 | 1;
  style?: TextStyle;
  seed?: number;
}

export async function play({ url, local, style, ...settings }: PlayOptions): Promise<void> {
  const terminal = new Terminal();
  const server = url === undefined ? await startOwnServer() : { url, stop: () => Promise.resolve() };
  const game = new TerminalGame(createClient({ baseUrl: server.url }), terminal, style);
  try {
    while (await wantsToPlay(terminal)) await game.play({ ...settings, opponent: local ? 'local' : 'computer' });
  } catch (error) {
    if (!(error instanceof Quit)) throw explain(error, server.url);
    terminal.say();
  } finally {
    terminal.close();
    await server.stop();
  }
}

async function wantsToPlay(terminal: Terminal): Promise<boolean> {
  for (;;) {
    terminal.say('\n1. Play\n0. Exit');
    const choice = await terminal.ask('Choose: ');
    if (choice === '1' || choice === '0') return choice === '1';
    terminal.say('Type 1 to play or 0 to exit.');
  }
}

async function startOwnServer() {
  const [{ startServer }, { openStore }, { createLog }] = await Promise.all([
    import('../serve.js'),
    import('../../store/open.js'),
    import('../log.js'),
  ]);
  const options = {
    host: '127.0.0.1',
    port: 0,
    rateLimit: 0,
    maxStreams: 0,
    corsOrigins: [],
    trustProxy: 0,
    metrics: false,
  };
  return startServer(options, await openStore(':memory:'), await createLog('silent'));
}

function explain(error: unknown, url: string): unknown {
  if (error instanceof InarowError) return new CommandError(`The server at ${url} refused: ${error.message}`);
  if (error instanceof SyntaxError) return new CommandError(`The server at ${url} is not Inarow. Check --url.`);
  if (error instanceof TypeError && error.cause instanceof Error) {
    return new CommandError(`Cannot reach the server at ${url}. Check --url, and that it runs.`);
  }
  return error;
}
