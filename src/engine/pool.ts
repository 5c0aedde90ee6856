import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { CellIndex } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import type { Computer } from './choose.js';
import { FairQueue } from './fair-queue.js';
import { chooseInstantly, isInstant } from './levels.js';
import type { Analysis } from './verdict.js';

export interface PoolOptions {
  threads?: number;
  /** How many searches may wait for a thread. */
  maxWaiting?: number;
  /** How many searches one client may have, running and waiting. */
  maxPerClient?: number;
  workerFile?: string;
}

/** Who wants a search, and how to learn that they no longer do. */
export interface Asker {
  readonly client: string;
  readonly signal: AbortSignal | null;
}

/** The search was not done, and asking again later may succeed. */
export class EngineBusy extends Error {}

/** Workers run compiled code, also when this file is run from its source. */
const WORKER_FILE = new URL('../../dist/engine/worker.js', import.meta.url).href;

/** Runs searches on worker threads, so that the event loop never thinks. */
export class EnginePool {
  running = 0;

  private readonly options: Required<PoolOptions>;
  private readonly workers: Piscina;
  private readonly queue = new FairQueue<() => void>();
  private readonly searchesOf = new Map<string, number>();

  constructor({
    threads = Math.min(availableParallelism(), 4),
    maxWaiting = 64,
    maxPerClient = Infinity,
    workerFile = WORKER_FILE,
  }: PoolOptions = {}) {
    this.options = { threads, maxWaiting, maxPerClient, workerFile };
    this.workers = new Piscina({
      filename: workerFile,
      // A thread starts when first needed and then stays, with its tables and its optimised code.
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: Infinity,
      // Requests go before searches when they compete for a core.
      niceIncrement: 10,
      resourceLimits: { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 8 },
    });
    // A worker that dies fails its own search, and piscina starts another for the next.
    this.workers.on('error', () => undefined);
  }

  get waiting(): number {
    return this.queue.size;
  }

  async chooseMove(position: Position, opponent: Computer, asker: Asker): Promise<CellIndex> {
    if (isInstant(opponent.level)) return chooseInstantly(position, opponent.level, opponent.seed);
    return this.run('move', { position, opponent }, asker);
  }

  analyse(position: Position, thinkMs: number, asker: Asker): Promise<Analysis> {
    return this.run('analysis', { position, thinkMs }, asker);
  }

  close(): Promise<void> {
    return this.workers.destroy();
  }

  private async run<Result>(name: string, task: object, { client, signal }: Asker): Promise<Result> {
    signal?.throwIfAborted();
    const { maxPerClient, maxWaiting, threads } = this.options;
    if ((this.searchesOf.get(client) ?? 0) >= maxPerClient) {
      throw new EngineBusy(`You already have ${maxPerClient} searches under way; wait for one to finish.`);
    }
    if (this.running === threads && this.queue.size >= maxWaiting) {
      throw new EngineBusy('The computer has too many positions to think about; try again shortly.');
    }

    this.countSearch(client, 1);
    try {
      await this.takeThread(client, signal);
      return await this.runOnThread<Result>(name, task, signal);
    } finally {
      this.countSearch(client, -1);
    }
  }

  private async takeThread(client: string, signal: AbortSignal | null): Promise<void> {
    if (this.running < this.options.threads) {
      this.running++;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      this.queue.add(client, resolve);
      signal?.addEventListener('abort', () => {
        if (this.queue.remove(client, resolve)) reject(signal.reason as Error);
      });
    });
  }

  private async runOnThread<Result>(name: string, task: object, signal: AbortSignal | null): Promise<Result> {
    // Piscina would abort a search by killing its thread. A shared flag lets the thread live.
    const stop = new Int32Array(new SharedArrayBuffer(4));
    signal?.addEventListener('abort', () => Atomics.store(stop, 0, 1));
    let result: Result;
    try {
      result = (await this.workers.run({ ...task, stop }, { name })) as Result;
    } catch (cause) {
      throw new EngineBusy('The computer was interrupted while thinking; try again.', { cause });
    } finally {
      const next = this.queue.take();
      if (next) next();
      else this.running--;
    }
    signal?.throwIfAborted();
    return result;
  }

  private countSearch(client: string, change: 1 | -1): void {
    const count = (this.searchesOf.get(client) ?? 0) + change;
    if (count === 0) this.searchesOf.delete(client);
    else this.searchesOf.set(client, count);
  }
}
