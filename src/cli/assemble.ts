import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import type { Logger } from 'pino';
import { EnginePool, type PoolOptions } from '../engine/pool.js';
import { createApp } from '../http/app.js';
import { EventStreams } from '../http/event-streams.js';
import { Intake } from '../http/intake.js';
import { Pacer } from '../http/limits/pacer.js';
import { Metrics } from '../http/metrics.js';
import { createHttpServer } from '../http/server.js';
import { createServices } from '../service/services.js';
import type { Store } from '../service/store.js';
import { CommandError } from './command-error.js';
import type { ServerSettings } from './server-settings.js';

/* The limits on one client. A `rateLimit` of 0 lifts them. */
const SEARCHES_PER_CLIENT = 16;
const SEARCHES_PER_ADDRESS = 32;
const WAITING_CHANGES_PER_CLIENT = 16;
const STREAMS_PER_CLIENT = 100;

/** The one place where the parts are put together. The server's `stop` also closes the store. */
export async function assembleServer(
  options: Omit<ServerSettings, 'database' | 'logLevel'> & { engine?: PoolOptions },
  store: Store,
  log: Logger,
) {
  const share = (limit: number) => (options.rateLimit === 0 ? Infinity : limit);
  const metrics = options.metrics ? new Metrics() : null;
  const engine = new EnginePool({
    maxPerClient: share(SEARCHES_PER_CLIENT),
    maxPerAddress: share(SEARCHES_PER_ADDRESS),
    ...options.engine,
  });
  const services = createServices(
    store,
    engine,
    {
      failed: (task, err) => log.error({ err }, `${task} failed`),
      gameFinished: (game) => metrics?.gameFinished(game),
      matchSought: (result) => metrics?.matchSought(result),
      tournamentReached: (state) => metrics?.tournamentReached(state),
    },
    { maxWaitingChanges: share(WAITING_CHANGES_PER_CLIENT), signupKey: options.signupKey },
  );
  const { feed, ledger, timekeeper } = services;
  const streams = new EventStreams(services, { total: options.maxStreams, perClient: share(STREAMS_PER_CLIENT) });
  metrics?.addGauge('inarow_engine_running', 'Searches on a thread.', () => engine.running);
  metrics?.addGauge('inarow_engine_queue', 'Searches waiting for a thread.', () => engine.waiting);
  metrics?.addGauge('inarow_open_streams', 'Open event streams.', () => streams.count);

  const app = createApp(
    { ...services, streams, pacer: new Pacer(options.rateLimit > 0) },
    { ...options, log, metrics },
  );
  const server = createHttpServer(app);
  const intake = new Intake(server, app, options.corsOrigins === '*');

  async function stop(): Promise<void> {
    ledger.stop();
    const finishing = [intake.drain(() => ledger.isBusy), timekeeper.stop()];
    streams.closeAll();
    await Promise.all(finishing);
    await engine.close();
    await store.close();
  }

  try {
    await listen(server, options);
  } catch (error) {
    await stop();
    throw error;
  }
  server.on('error', (err) => log.error({ err }, 'accepting a connection failed'));
  timekeeper.start();
  return { url: urlOf(server), stop, engine, feed, streams };
}

function urlOf(server: Server): string {
  const { address, port } = server.address() as AddressInfo;
  const host = address === '0.0.0.0' || address === '::' ? 'localhost' : address;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export async function listen(server: Server, { host, port }: { host: string; port: number }): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new CommandError(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what uses it, or choose another with --port.`
        : `Cannot listen on ${host} port ${port} (${message}). Check --host and --port.`,
    );
  }
}
