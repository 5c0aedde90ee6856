import { Option, type Command } from 'commander';
import { CommandError } from '../command-error.js';
import { serverUrl } from '../server-url.js';
import { flagOrVariable, signupKeySetting } from '../settings.js';
import { nonBlank, wholeNumber } from '../values.js';
import type { BotFlags } from './main.js';

const AN_HOUR_MS = 3_600_000;

export function addBotCommand(program: Command): void {
  program
    .command('bot')
    .description('play online: accept challenges, or take part in a tournament')
    .requiredOption('--url <url>', 'the server', serverUrl)
    .addOption(flagOrVariable('--token <token>', 'INAROW_TOKEN', 'play as this player'))
    .option('--name <name>', 'play as a new player, and print its id and token', nonBlank)
    .addOption(signupKeySetting("with --name: the server's sign-up key, if it has one"))
    .option('--tournament <id>', 'join this tournament instead of accepting challenges, and end with it', nonBlank)
    .addOption(
      new Option('--level <level>', 'how well it plays')
        .choices(['random', 'easy', 'medium', 'hard', 'expert'])
        .default('expert')
        .conflicts('program'),
    )
    .addOption(
      new Option('--strength <number>', 'the same in finer steps, from 1 to 20; limited by nodes, not by time')
        .argParser(wholeNumber(1, 20))
        .conflicts(['level', 'program', 'thinkMs']),
    )
    .option('--program <path>', 'ask this Gomocup-protocol engine for the moves', nonBlank)
    .option('--think-ms <ms>', 'the most to think about a move; less on a short clock', wholeNumber(1, AN_HOUR_MS), 500)
    .action(async (flags: BotFlags, command: Command) => {
      checkPlayer(flags, command.getOptionValueSource('token') === 'cli');
      await (await import('./main.js')).runBot(flags);
    });
}

/** Checks --name and --token. `--name` overrides INAROW_TOKEN, which may be meant for other commands. */
function checkPlayer({ name, token }: BotFlags, isTokenAFlag: boolean): void {
  if (name !== undefined) {
    if (isTokenAFlag)
      throw new CommandError('--name makes a new player and --token is an existing one; give only one.');
  } else if (token === undefined) {
    throw new CommandError('Give --name to play as a new player, or --token (or INAROW_TOKEN) for an existing one.');
  } else if (!/^\s*[\w.~+/-]+=*\s*$/.test(token)) {
    throw new CommandError('The token must be as it was given or chosen: one word of letters, digits and -._~+/=.');
  }
}
