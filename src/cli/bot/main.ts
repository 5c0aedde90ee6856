import { createClient, InarowError, type Client, type Level } from '../../client/index.js';
import { CommandError } from '../command-error.js';
import { explainSignUp } from '../sign-up.js';
import { onStopSignal } from '../signals.js';
import { Bot, MOST_GAMES } from './bot.js';
import { EngineThinker } from './engine-thinker.js';
import { ProgramThinker } from './program-thinker.js';
import type { Thinker } from './thinker.js';
import { causeOf, describeStandings, quoteName } from './words.js';

export interface BotFlags {
  url: string;
  token?: string;
  name?: string;
  signupKey?: string;
  tournament?: string;
  level: Level;
  strength?: number;
  program?: string;
  thinkMs: number;
}

const START_TIMEOUT_MS = 15_000;

/** Plays until the process is asked to stop, or its tournament ends. */
export async function runBot(flags: BotFlags): Promise<void> {
  const { url, program, level, strength, thinkMs } = flags;
  const tournamentId = flags.tournament?.trim() ?? null;
  const warn = (line: string) => console.error(`warning: ${line}`);
  const gamesAtOnce = tournamentId === null ? MOST_GAMES : 1;
  const thinker =
    program === undefined ? new EngineThinker(level, gamesAtOnce, strength) : new ProgramThinker(program, warn);
  try {
    await thinker.start();
    const player = await signIn(flags, tournamentId, thinker);
    const bot = new Bot({ url, player, tournamentId, thinker, thinkMs, say: console.log, warn });
    onStopSignal(() => bot.stop());
    const tournament = await bot.run();
    if (tournament) console.log(describeStandings(tournament));
  } catch (error) {
    throw error instanceof InarowError ? new CommandError(causeOf(error)) : error;
  } finally {
    await thinker.close();
  }
}

/** Signs in, and joins the tournament. Nothing is retried, so that a wrong address fails at once. */
async function signIn({ url, name, signupKey, token = '' }: BotFlags, tournamentId: string | null, thinker: Thinker) {
  const call = async <Answer>(as: string | undefined, send: StartupCall<Answer>): Promise<Answer> => {
    try {
      return await send(createClient({ baseUrl: url, token: as }), { signal: AbortSignal.timeout(START_TIMEOUT_MS) });
    } catch (error) {
      if (error instanceof InarowError && error.problem) throw error;
      throw new CommandError(`No Inarow server answers at ${url} (${causeOf(error)}); start one, or correct --url.`);
    }
  };

  // Check the tournament first, so that an unplayable one leaves no new player behind.
  if (tournamentId !== null) {
    const tournament = await call(undefined, (client, options) => client.getTournament(tournamentId, options));
    const reason = await thinker.prepare(tournamentId, tournament);
    thinker.release(tournamentId);
    if (reason !== null) throw new CommandError(`This tournament cannot be played: ${reason}.`);
  }

  const player =
    name === undefined
      ? { ...(await call(token.trim(), (client, options) => client.me(options))), token: token.trim() }
      : await call(undefined, (client, options) => client.createPlayer({ name, signupKey }, options)).catch(
          explainSignUp,
        );
  console.log(`Playing as ${quoteName(player.name)}.\nid: ${player.id}`);
  if (name !== undefined) console.log(`token: ${player.token}`);

  if (tournamentId !== null) {
    const joined = await call(player.token, (client, options) => client.joinTournament(tournamentId, options));
    console.log(`Joined the tournament ${quoteName(joined.name)}.`);
  }
  return player;
}

type StartupCall<Answer> = (client: Client, options: { signal: AbortSignal }) => Promise<Answer>;
