import { Piscina } from 'piscina';
import type * as worker from './worker.js';

type Tasks = typeof worker;
export type TaskName = keyof Tasks;
export type TaskOf<Name extends TaskName> = Omit<Parameters<Tasks[Name]>[0], 'stop'>;
export type ResultOf<Name extends TaskName> = ReturnType<Tasks[Name]>;

/** Workers run compiled code, also when this file is run from its source. */
const WORKER_FILE = new URL('../../dist/engine/worker.js', import.meta.url).href;

/** The worker threads. `EnginePool` never gives them more tasks than there are threads. */
export class Threads {
  private readonly workers: Piscina;

  constructor(count: number, workerFile = WORKER_FILE) {
    this.workers = new Piscina({
      filename: workerFile,
      // A thread starts when first needed and then stays, with its tables and its optimised code.
      minThreads: 0,
      maxThreads: count,
      idleTimeout: Infinity,
      // Requests go before searches when they compete for a core. Only Linux lowers a thread by itself:
      // macOS would lower the whole process, and on Windows the thread would fail to start.
      niceIncrement: process.platform === 'linux' ? 10 : 0,
      resourceLimits: { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 8 },
    });
    // A worker that dies fails its own search, and piscina starts another for the next.
    this.workers.on('error', () => undefined);
  }

  run<Name extends TaskName>(name: Name, task: TaskOf<Name>, stop: Int32Array): Promise<ResultOf<Name>> {
    return this.workers.run({ ...task, stop }, { name }) as Promise<ResultOf<Name>>;
  }

  close(): Promise<void> {
    return this.workers.destroy();
  }
}
