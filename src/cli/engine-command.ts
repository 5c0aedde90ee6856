import { Option, type Command } from 'commander';
import type { EngineOptions } from './engine.js';
import { wholeNumber } from './values.js';

export function addEngineCommand(program: Command): void {
  program
    .command('engine')
    .description('be a Gomocup-protocol engine on standard input and output')
    .addOption(
      new Option('--level <level>', 'how well it plays')
        .choices(['random', 'easy', 'medium', 'hard', 'expert'])
        .default('expert'),
    )
    .option('--seed <number>', 'make the moves of a level below expert repeat', wholeNumber(0, 2 ** 32 - 1))
    .action(async (options: EngineOptions) =>
      (await import('./engine.js')).runEngine(options, program.version() ?? ''),
    );
}
