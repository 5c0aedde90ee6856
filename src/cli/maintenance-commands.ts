import type { Command } from 'commander';
import { databaseSetting } from './settings.js';
import { decimalNumber, nonBlank } from './values.js';

export function addMaintenanceCommands(program: Command): void {
  program
    .command('backup')
    .description('copy an SQLite database to a new file, also while it is being served')
    .argument('<file>', 'the new file', nonBlank)
    .addOption(databaseSetting())
    .action(async (file: string, options: { database: string }) =>
      (await import('./maintenance.js')).backUp(file, options),
    );

  program
    .command('prune')
    .description('delete idle games and tournaments that belong to no player or never began')
    .requiredOption('--older-than <days>', 'how long one must have been idle', decimalNumber)
    .option('--dry-run', 'only count them', false)
    .addOption(databaseSetting())
    .action(async (options: { database: string; olderThan: number; dryRun: boolean }) =>
      (await import('./maintenance.js')).prune(options),
    );

  program
    .command('remove-player')
    .description('delete a player, as DELETE /v1/me does, also while servers run')
    .argument('<id>', "the player's id", nonBlank)
    .addOption(databaseSetting())
    .action(async (id: string, options: { database: string }) =>
      (await import('./maintenance.js')).removePlayer(id, options),
    );

  program
    .command('copy')
    .description('copy an SQLite database to an empty PostgreSQL one')
    .requiredOption('--from <file>', 'the SQLite file', nonBlank)
    .requiredOption('--to <url>', 'the postgres:// URL', nonBlank)
    .action(async (options: { from: string; to: string }) => (await import('./maintenance.js')).copy(options));
}
