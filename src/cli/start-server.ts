import { once } from 'node:events';
import { createServer } from 'node:net';
import { openStore } from '../store/open.js';
import { assembleServer, listen } from './assemble.js';
import { createLog } from './log.js';
import { settingsFrom, type ServerOptions } from './server-settings.js';
import { checkStaticFolder } from './static-folder.js';

/* What `import ... from 'inarow'` gives. */

export type { ServerOptions };

export interface RunningServer {
  /** Such as `http://127.0.0.1:3000`. */
  url: string;
  /** Lets running requests finish, and then frees the port, the threads and the database. */
  close: () => Promise<void>;
}

/** Starts a server in this process. The options are the flags of `inarow serve`, with the same defaults. */
export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const settings = settingsFrom(options);
  if (settings.static !== undefined) checkStaticFolder(settings.static, settings.database);
  // Try the port first: a server that cannot listen must not create or migrate its database.
  const trial = createServer((socket) => socket.destroy());
  await listen(trial, settings);
  await once(trial.close(), 'close');

  const log = await createLog(settings.logLevel);
  const { url, stop } = await assembleServer(settings, await openStore(settings.database), log);
  async function close(): Promise<void> {
    log.info('stopping');
    await stop();
    await new Promise((resolve) => log.flush(resolve));
  }
  let closing: Promise<void> | undefined;
  return { url, close: () => (closing ??= close()) };
}
