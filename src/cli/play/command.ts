import { Option, type Command } from 'commander';
import { VARIANTS } from '../../rules/variants.js';
import { httpUrl, wholeNumber } from '../values.js';
import type { PlayOptions } from './main.js';

export function addPlayCommand(program: Command): void {
  program
    .command('play')
    .description('play in this terminal')
    .option('--url <url>', 'play on this server, not on one of its own in memory', httpUrl)
    .addOption(new Option('--variant <name>', 'the game').choices(Object.keys(VARIANTS)).default('classic'))
    .addOption(
      new Option('--level <level>', 'how well the computer plays (default: "random")')
        .choices(['random', 'easy', 'medium', 'hard', 'expert'])
        .conflicts('local'),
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
    .action(async (options: PlayOptions) => (await import('./main.js')).play(options));
}
