import { Piscina } from 'piscina';
import type * as worker from './worker.js';

type Tasks = typeof worker;
export type TaskName = keyof Tasks;
export type TaskOf<Name extends TaskName> = Omit<Parameters<Tasks[Name]>[0], 'stop'>;
export type ResultOf<Name extends TaskName> = ReturnType<Tasks[Name]>;

/** The search was not done, and asking again later may succeed. */
export class EngineBusy extends Error {}

/** Workers need compiled code, so this points into dist/ even when tests run the source. */
const WORKER_FILE = new URL('../../dist/engine/worker.js', import.meta.url).href;

/**
 * The worker threads. One starts when a task finds none idle, and then stays, with its tables and its optimised
 * code. Each has a piscina to itself, because piscina keeps a task waiting for ever if a thread dies while it
 * starts, and does not tell which task that is.
 */
export class Threads {
  private readonly all = new Set<Piscina>();
  private readonly idle: Piscina[] = [];
  private isClosed = false;

  constructor(private readonly workerFile = WORKER_FILE) {}

  async run<Name extends TaskName>(name: Name, task: TaskOf<Name>, stop: Int32Array): Promise<ResultOf<Name>> {
    if (this.isClosed) throw new EngineBusy('The server is stopping; try again.');
    const thread = this.idle.pop() ?? this.start();
    try {
      const result = await runOrDie(thread, name, { ...task, stop });
      this.idle.push(thread);
      return result as ResultOf<Name>;
    } catch (error) {
      this.all.delete(thread);
      void thread.destroy();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((thread) => thread.destroy()));
  }

  private start(): Piscina {
    const thread = new Piscina({
      filename: this.workerFile,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: Infinity,
      // Requests go before searches when they compete for a core. Only Linux lowers a thread by itself:
      // macOS would lower the whole process, and on Windows the thread would fail to start.
      niceIncrement: process.platform === 'linux' ? 10 : 0,
      resourceLimits: { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 8 },
    });
    // Without a listener, the death of an idle thread would end the process. Its next task restarts it.
    thread.on('error', () => undefined);
    this.all.add(thread);
    return thread;
  }
}

/** Rejects with `EngineBusy` if the thread ends. An error that the task throws is a bug, and stays as it is. */
function runOrDie(thread: Piscina, name: string, task: object): Promise<unknown> {
  return new Promise((resolve, reject) => {
    let hasEnded = false;
    const onDeath = (cause: unknown) =>
      reject(new EngineBusy('The computer was interrupted while thinking; try again.', { cause }));
    const onEnd = () => {
      hasEnded = true;
      // Piscina says that a thread has gone before it gives the cause, which is the better error if one follows.
      setImmediate(onDeath, new Error('The worker thread ended.'));
    };
    thread.on('error', onDeath).on('workerDestroy', onEnd);
    void thread
      .run(task, { name })
      .then(resolve, (error: unknown) => (hasEnded ? onDeath : reject)(error))
      .finally(() => thread.off('error', onDeath).off('workerDestroy', onEnd));
  });
}
