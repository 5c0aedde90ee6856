import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { EnginePool, type PoolOptions } from '../engine/pool.js';
import { createServices } from '../service/services.js';
import type { Store } from '../service/store.js';
import { createApp } from '../http/app.js';
import { prepareDrain } from '../http/drain.js';
import { EventStreams } from '../http/event-streams.js';
import { Metrics } from '../http/metrics.js';
import { createHttpServer } from '../http/server.js';
import { openStore } from '../store/open.js';
import { CommandError } from './command-error.js';
import { createLog } from './log.js';

export interface ServeOptions {
  port: number;
  host: string;
  database: string;
  rateLimit: number;
  maxStreams: number;
  corsOrigins: '*' | string[];
  trustProxy: number;
  logLevel: string;
  metrics: boolean;
}

/** One client's share, unless `rateLimit` is 0. */
const SEARCHES_PER_CLIENT = 16;
const SEARCHES_PER_ADDRESS = 32;
const STREAMS_PER_CLIENT = 100;

const SIGNAL_ECHO_MS = 1000;

export async function serve(options: ServeOptions): Promise<void> {
  const log = await createLog(options.logLevel);
  const server = await startServer(options, await openStore(options.database), log);
  console.log(`Inarow is at ${server.url}/ and its docs are at ${server.url}/docs`);

  const onSignal = (listener: () => void) => process.on('SIGTERM', listener).on('SIGINT', listener);
  await new Promise<void>(onSignal);
  log.info('stopping');
  // A second signal ends it at once. But npm passes a signal on, so one Ctrl-C can arrive twice.
  setTimeout(() => onSignal(() => process.exit(1)), SIGNAL_ECHO_MS).unref();
  await server.stop();
}

/** The one place where the parts are put together. The server owns the store from here on. */
export async function startServer(
  options: Omit<ServeOptions, 'database' | 'logLevel'> & { engine?: PoolOptions },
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
  const services = createServices(store, engine, {
    failed: (task, err) => log.error({ err }, `${task} failed`),
    gameFinished: (game) => metrics?.gameFinished(game),
  });
  const { feed, ledger, timekeeper } = services;
  const streams = new EventStreams(services, { total: options.maxStreams, perClient: share(STREAMS_PER_CLIENT) });
  metrics?.addGauge('inarow_engine_running', 'Searches on a thread.', () => engine.running);
  metrics?.addGauge('inarow_engine_queue', 'Searches waiting for a thread.', () => engine.waiting);
  metrics?.addGauge('inarow_open_streams', 'Open event streams.', () => streams.count);

  const app = createApp({ ...services, streams }, { ...options, log, metrics });
  const server = createHttpServer(app, { allowsAnyOrigin: options.corsOrigins === '*' });
  const drain = prepareDrain(server, () => ledger.isBusy);

  async function stop(): Promise<void> {
    const drained = drain();
    streams.closeAll();
    await drained;
    await Promise.all([timekeeper.stop(), engine.close()]);
    await store.close();
  }

  try {
    await once(server.listen(options.port, options.host), 'listening');
  } catch (error) {
    await stop();
    throw cannotListen(error as NodeJS.ErrnoException, options);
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

function cannotListen({ code, message }: NodeJS.ErrnoException, { host, port }: { host: string; port: number }) {
  if (code === 'EADDRINUSE')
    return new CommandError(`Port ${port} is in use. Stop what uses it, or choose another with --port.`);
  return new CommandError(`Cannot listen on ${host} port ${port} (${message}). Check --host and --port.`);
}
