import { Option, type Command } from 'commander';
import type { Level, Mark, TextStyle } from '../../client/index.js';
import { findRulesFaults, type Rules } from '../../rules/rules.js';
import { suitsSwap2, SWAP2_MIN_WIN_LENGTH } from '../../rules/swap2.js';
import { rulesOf, VARIANTS, type VariantName } from '../../rules/variants.js';
import { CommandError } from '../command-error.js';
import { serverUrl } from '../server-url.js';
import { signupKeySetting } from '../settings.js';
import { nonBlank, wholeNumber } from '../values.js';
import type { PlayOptions } from './main.js';

/** The rules that have a flag. The others come with a variant. */
type RuleFlags = Omit<Rules, 'overlineWins' | 'maxMarks' | 'vanish' | 'blockedWins' | 'fouls'>;

interface Flags extends Partial<RuleFlags> {
  url?: string;
  game?: string;
  token?: string;
  name?: string;
  signupKey?: string;
  variant: VariantName;
  openingRule?: 'swap2';
  level?: Level;
  strength?: number;
  puzzle?: boolean;
  local?: boolean;
  first: Mark;
  origin: 0 | 1;
  style?: TextStyle;
  seed?: number;
}

/** The flags that conflict with --game, since a resumed game already has its settings. */
const SETTINGS: (keyof Flags)[] = [
  'variant',
  'rows',
  'cols',
  'winLength',
  'gravity',
  'openingRule',
  'level',
  'strength',
  'puzzle',
  'local',
  'first',
  'origin',
  'seed',
];

export function addPlayCommand(program: Command): void {
  program
    .command('play')
    .description('play in this terminal')
    .option('--url <url>', 'play on this server, not on one of its own in memory', serverUrl)
    .addOption(new Option('--game <id>', 'with --url: go on with this game').argParser(nonBlank).conflicts(SETTINGS))
    .addOption(new Option('--token <token>', 'with --game: the token of one of its players').env('INAROW_TOKEN'))
    .option('--name <name>', 'with --url: play as a new player, who also joins a --game that waits', nonBlank)
    .addOption(signupKeySetting("with --name: the server's sign-up key, if it has one"))
    .addOption(new Option('--variant <name>', 'the game').choices(Object.keys(VARIANTS)).default('classic'))
    .option('--rows <count>', "the board's height (default: the variant's)", wholeNumber(3, 26))
    .option('--cols <count>', "the board's width (default: the variant's)", wholeNumber(3, 26))
    .option('--win-length <count>', "how many in a row win (default: the variant's)", wholeNumber(3, 26))
    .option('--gravity', 'marks fall to the lowest empty cell of their column, as in connect4')
    .addOption(new Option('--opening-rule <rule>', 'make the start fair, as in gomoku tournaments').choices(['swap2']))
    .addOption(
      new Option('--level <level>', 'how well the computer plays (default: "random")')
        .choices(['random', 'easy', 'medium', 'hard', 'expert'])
        .conflicts('local'),
    )
    .addOption(
      new Option('--strength <number>', 'the same in finer steps, from 1 to 20')
        .argParser(wholeNumber(1, 20))
        .conflicts(['level', 'local']),
    )
    .addOption(
      new Option('--puzzle', "solve today's puzzle, of gomoku unless --variant names another game").conflicts(
        SETTINGS.filter((flag) => !['puzzle', 'variant', 'origin'].includes(flag)),
      ),
    )
    .option('--local', 'two people take turns at this terminal')
    .addOption(
      new Option('--first <mark>', 'who starts: * is you, # the computer or the second person')
        .choices(['*', '#'])
        .default('*'),
    )
    .option('--origin <number>', 'the number of the first row and column: 1 or 0', wholeNumber(0, 1), 1)
    .addOption(
      new Option('--style <style>', 'how the board is drawn (default: by its size)').choices([
        'grid',
        'boxed',
        'numbered',
      ]),
    )
    .addOption(
      new Option('--seed <number>', "make the computer's moves repeat")
        .argParser(wholeNumber(0, 2 ** 32 - 1))
        .conflicts('local'),
    )
    .action(async (flags: Flags, command: Command) => {
      // INAROW_TOKEN may be set for other commands, so only the --token flag is an error.
      if (flags.game === undefined && command.getOptionValueSource('token') === 'cli') {
        throw new CommandError('--token is only for a game that --game names.');
      }
      if (flags.name !== undefined && command.getOptionValueSource('token') === 'cli') {
        throw new CommandError('--name makes a new player and --token is an existing one; give only one.');
      }
      if (flags.puzzle && command.getOptionValueSource('variant') === 'default') flags.variant = 'gomoku';
      const options = optionsFrom(flags);
      await (await import('./main.js')).play(options);
    });
}

function optionsFrom(flags: Flags): PlayOptions {
  const { url, game, token, name, signupKey, style, puzzle, local, rows, cols, winLength, gravity, ...settings } =
    flags;
  if (game !== undefined && url === undefined) {
    throw new CommandError('--game needs the --url of the server that has the game, such as 127.0.0.1:3000.');
  }
  if (name !== undefined && url === undefined)
    throw new CommandError('--name needs the --url of a server to sign up on.');
  const rules = { rows, cols, winLength, gravity } satisfies Record<keyof RuleFlags, unknown>;
  checkRules(rulesOf(settings.variant, rules), settings);
  return {
    url,
    style,
    puzzle: puzzle ? { variant: settings.variant, origin: settings.origin } : undefined,
    signUp: name === undefined ? undefined : { name, signupKey },
    settings: { ...settings, rules, opponent: local ? 'local' : 'computer' },
    resume: game === undefined ? undefined : { id: game.trim(), token: token?.trim() || undefined },
  };
}

/** Checks the rules early. The server would refuse them only after the menu, naming fields instead of flags. */
function checkRules(rules: Rules, { variant, openingRule }: Pick<Flags, 'variant' | 'openingRule'>): void {
  const fault = findRulesFaults(rules).at(0);
  if (fault?.field === 'winLength') throw new CommandError(`--win-length ${fault.detail}.`);
  if (fault?.field === 'gravity') throw new CommandError(`--variant ${variant} cannot have --gravity; leave one out.`);
  // The other rules of a variant fit any board, but not any length.
  if (fault) throw new CommandError(`--variant ${variant} cannot have this --win-length; leave one of the two out.`);
  if (openingRule && !suitsSwap2(rules)) {
    throw new CommandError(
      `swap2 needs ${SWAP2_MIN_WIN_LENGTH} or more in a row, and marks that stay where they are put; try --variant standard.`,
    );
  }
}
