import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { isPostgresUrl } from '../store/postgres/url.js';
import { CommandError } from './command-error.js';

/** Throws unless the folder exists, and serving it keeps the database private. */
export function checkStaticFolder(folder: string, database: string): void {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw new CommandError(`There is no folder at ${folder}. Check --static.`);
  }
  if (database === ':memory:' || isPostgresUrl(database)) return;
  if (!existsSync(database) && lstatSync(database, { throwIfNoEntry: false })) {
    throw new CommandError(
      `${database} is a link to a file that does not exist yet. With --static, name the file itself.`,
    );
  }
  // Either the file or its folder may be a link into the static one.
  if ([database, dirname(database)].some((path) => existsSync(path) && isInside(path, folder))) {
    throw new CommandError(
      `The database is inside ${folder}, where anyone could download it. Change --database or --static.`,
    );
  }
}

function isInside(path: string, folder: string): boolean {
  const way = relative(realpathSync.native(folder), realpathSync.native(path));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
