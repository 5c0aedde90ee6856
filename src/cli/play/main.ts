import {
  createClient,
  InarowError,
  type Client,
  type Game,
  type Mark,
  type NewGameRequest,
  type NewPlayerRequest,
  type TextStyle,
} from '../../client/index.js';
import { CommandError } from '../command-error.js';
import { explainSignUp } from '../sign-up.js';
import { TerminalGame } from './game.js';
import { normalise } from './input.js';
import { TerminalPuzzle, today, type PuzzleOptions } from './puzzle.js';
import { Quit, Terminal } from './terminal.js';

export interface PlayOptions {
  url?: string;
  style?: TextStyle;
  /** What the menu's Play creates. */
  settings: NewGameRequest;
  /** A game on the server to finish before the menu is shown. */
  resume?: { id: string; token?: string };
  /** The player to create, and to play as. */
  signUp?: NewPlayerRequest;
  /** Play today's puzzle instead of showing the menu. */
  puzzle?: PuzzleOptions;
}

export async function play({ url, style, settings, resume, signUp, puzzle }: PlayOptions): Promise<void> {
  const terminal = new Terminal();
  const { signal } = terminal;
  const server = url === undefined ? await startOwnServer() : { url, stop: () => Promise.resolve() };
  let latest: TerminalGame | undefined;
  const playOut = async (client: Client, game: Game) => {
    latest = new TerminalGame(client, terminal, game, { seat: await seatIn(game, client), style });
    await latest.play();
  };

  try {
    const anonymous = createClient({ baseUrl: server.url });
    // The game is read first, so that a mistyped id leaves no new player behind.
    const game = resume && (await anonymous.getGame(resume.id, { signal }));
    const player = signUp && (await anonymous.createPlayer(signUp, { signal }).catch(explainSignUp));
    if (player) terminal.say(`You are a new player. Keep your token: ${player.token}`);
    if (game) {
      const token = player?.token ?? resume.token;
      if (game.host && token === undefined) {
        throw new CommandError('This game belongs to a player. Give their token with --token or INAROW_TOKEN.');
      }
      const client = createClient({ baseUrl: server.url, token });
      await playOut(client, player && game.opponent === 'online' ? await client.join(game.id, { signal }) : game);
    }
    const client = createClient({ baseUrl: server.url, token: player?.token });
    if (puzzle) {
      const daily = await client.getPuzzle(today(), { variant: puzzle.variant }, { signal });
      return await new TerminalPuzzle(client, terminal, daily, { ...puzzle, style }).play();
    }
    while (await wantsToPlay(terminal, latest)) await playOut(client, await client.createGame(settings, { signal }));
  } catch (error) {
    if (!(error instanceof Quit)) throw explain(error, server.url);
    terminal.say();
  } finally {
    if (url !== undefined && latest?.game.status === 'C') {
      const token = latest.game.host ? ' --token YOUR_TOKEN' : '';
      terminal.say(`To go on with this game: inarow play --url ${url} --game ${latest.game.id}${token}`);
    }
    terminal.close();
    await server.stop();
  }
}

/** The side that this terminal plays, or null if it plays both. */
async function seatIn({ opponent, host, guest }: Game, client: Client): Promise<Mark | null> {
  const me = host && (await client.me());
  if (me && me.id !== host.id && me.id !== guest?.id) {
    throw new CommandError("The token is not that of one of this game's players.");
  }
  if (opponent === 'local') return null;
  return me && me.id === guest?.id ? '#' : '*';
}

/** Shows the menu. Review is a menu word, not a prompt, so that piped input has no extra question to answer. */
async function wantsToPlay(terminal: Terminal, finished: TerminalGame | undefined): Promise<boolean> {
  const reviewable = finished?.game.moves.length ? finished : undefined;
  for (;;) {
    terminal.say('\n1. Play\n0. Exit');
    if (reviewable) terminal.say('Or type review, to see where that game turned.');
    const choice = normalise(await terminal.ask('Choose: '));
    if (choice === '1') return true;
    if (choice === '0' || choice === 'quit') return false;
    if (choice === 'review' && reviewable) await reviewable.review();
    else terminal.say('Type 1 to play or 0 to exit.');
  }
}

async function startOwnServer() {
  const [{ assembleServer }, { openStore }, { createLog }] = await Promise.all([
    import('../assemble.js'),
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
  return assembleServer(options, await openStore(':memory:'), await createLog('silent'));
}

function explain(error: unknown, url: string): unknown {
  if (error instanceof InarowError) return new CommandError(`The server at ${url} refused: ${error.message}`);
  if (error instanceof SyntaxError) return new CommandError(`The server at ${url} is not Inarow. Check --url.`);
  if (error instanceof TypeError && error.cause instanceof Error) {
    return new CommandError(`Cannot reach the server at ${url}. Check --url, and that it runs.`);
  }
  return error;
}
