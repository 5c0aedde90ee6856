#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { DatabaseRefused } from '../service/store.js';
import { addBotCommand } from './bot/command.js';
import { CommandError } from './command-error.js';
import { addEngineCommand } from './engine-command.js';
import { addMaintenanceCommands } from './maintenance-commands.js';
import { addPlayCommand } from './play/command.js';
import { addServeCommand } from './serve-command.js';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as {
  version: string;
};

/** Removes passwords, tokens and keys from an error, since Commander echoes a mistyped flag and its value. */
function redacted(text: string): string {
  return text.replace(/:\/\/\S*(@|password=)\S*/g, '://...').replace(/(unknown option '[^=']*)=.*'/s, "$1=...'");
}

const program = new Command('inarow')
  .description('A REST API for tic-tac-toe, gomoku and other games of marks in a row')
  .version(version)
  .showSuggestionAfterError(false)
  .configureOutput({ outputError: (text, write) => write(redacted(text)) });

// Commands load their code lazily, so that --help and usage errors are answered at once.
addServeCommand(program);
addPlayCommand(program);
addBotCommand(program);
addEngineCommand(program);
addMaintenanceCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommandError || error instanceof DatabaseRefused)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
