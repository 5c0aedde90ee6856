#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { DatabaseRefused } from '../service/store.js';
import { VARIANTS } from '../rules/variants.js';
import { CommandError } from './command-error.js';
import type { PlayOptions } from './play/main.js';
import type { ServeOptions } from './serve.js';
import { decimalNumber, httpUrl, nonBlank, onOrOff, origins, wholeNumber } from './values.js';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as {
  version: string;
};

/** A flag of `serve`, which beats its variable. */
function setting<Value>(flags: string, variable: string, help: string, parse: (text: string) => Value, preset: Value) {
  return new Option(flags, help).env(variable).argParser(parse).default(preset);
}

const database = () =>
  setting('--database <where>', 'INAROW_DATABASE', 'a file, :memory: or a postgres:// URL', nonBlank, 'inarow.db');

const program = new Command('inarow')
  .description('A REST API for tic-tac-toe, gomoku and other games of marks in a row')
  .version(version)
  .showSuggestionAfterError(false)
  // A mistyped flag is repeated in the message, and may be followed by a URL with a password.
  .configureOutput({ outputError: (text, write) => write(text.replace(/:\/\/\S*(@|password=)\S*/g, '://...')) });

// Each command loads its own code, so that --help and mistakes are answered at once.
program
  .command('serve')
  .description('serve the API, its docs and the web page')
  .addOption(setting('--port <port>', 'PORT', 'the port; 0 takes a free one', wholeNumber(0, 65535), 3000))
  .addOption(setting('--host <host>', 'INAROW_HOST', 'the address to listen on', nonBlank, '127.0.0.1'))
  .addOption(database())
  .addOption(
    setting(
      '--rate-limit <count>',
      'INAROW_RATE_LIMIT',
      'requests a minute for each client; 0 lifts every limit on one client',
      wholeNumber(0),
      6000,
    ),
  )
  .addOption(
    setting('--max-streams <count>', 'INAROW_MAX_STREAMS', 'the most open event streams', wholeNumber(0), 10000),
  )
  .addOption(
    setting(
      '--cors-origins <list>',
      'INAROW_CORS_ORIGINS',
      'the sites that may call it from a browser, with commas between',
      origins,
      '*',
    ),
  )
  .addOption(
    setting('--trust-proxy <hops>', 'INAROW_TRUST_PROXY', 'how many proxies stand in front', wholeNumber(0, 100), 0),
  )
  .addOption(
    new Option('--log-level <level>', 'the least that is logged')
      .env('INAROW_LOG_LEVEL')
      .choices(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'])
      .default('info'),
  )
  .addOption(
    setting('--metrics [on]', 'INAROW_METRICS', 'serve Prometheus metrics at /metrics', onOrOff, false).preset('true'),
  )
  .action(async (options: ServeOptions) => (await import('./serve.js')).serve(options));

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
  .action(async (options: PlayOptions) => (await import('./play/main.js')).play(options));

program
  .command('backup')
  .description('copy an SQLite database to a new file, also while it is being served')
  .argument('<file>', 'the new file', nonBlank)
  .addOption(database())
  .action(async (file: string, options: { database: string }) =>
    (await import('./maintenance.js')).backUp(file, options),
  );

program
  .command('prune')
  .description('delete idle games that belong to no player or were never joined')
  .requiredOption('--older-than <days>', 'how long a game must have been idle', decimalNumber)
  .option('--dry-run', 'only count them', false)
  .addOption(database())
  .action(async (options: { database: string; olderThan: number; dryRun: boolean }) =>
    (await import('./maintenance.js')).prune(options),
  );

program
  .command('copy')
  .description('copy an SQLite database to an empty PostgreSQL one')
  .requiredOption('--from <file>', 'the SQLite file', nonBlank)
  .requiredOption('--to <url>', 'the postgres:// URL', nonBlank)
  .action(async (options: { from: string; to: string }) => (await import('./maintenance.js')).copy(options));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommandError || error instanceof DatabaseRefused)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
