import { availableParallelism } from 'node:os';
import { FairQueue } from '../concurrency/fair-queue.js';
import type { CellIndex } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { chooseInstantly, swap2Instantly, type Swap2Turn } from './levels.js';
import { isInstant, skillOf, type Computer } from './skill.js';
import { EngineBusy, Threads, type ResultOf, type TaskName, type TaskOf } from './threads.js';
import type { Analysis } from './verdict.js';

export interface PoolOptions {
  threads?: number;
  /** How many searches of one priority may wait for a thread. */
  maxWaiting?: number;
  /** How many searches of one priority a client may have, running and waiting. */
  maxPerClient?: number;
  /** How many searches of one priority all the players at an address may have together. */
  maxPerAddress?: number;
  workerFile?: string;
}

/** Who asks for a search. `signal` aborts when they no longer want it. */
export interface Caller {
  /** The player's id, or the address of a caller without a token. */
  readonly client: string;
  /** For a player, the address that other players may share. Null without a token. */
  readonly sharedAddress: string | null;
  readonly signal: AbortSignal | null;
}

/** A search of `low` priority gives its thread up to any other, and starts again when one is free. */
export type Priority = 'normal' | 'low';

/** How long a search of low priority may be put off before its caller is told to come back later. */
const LOW_PRIORITY_TIMEOUT_MS = 20_000;

interface Search extends Caller {
  readonly priority: Priority;
  /** While the search runs, a flag shared with its thread. Setting the flag ends the search early. */
  stop: Int32Array | null;
}

/** Queues searches fairly and runs them on worker threads, so that they never block the event loop. */
export class EnginePool {
  running = 0;

  private readonly limits: Required<Omit<PoolOptions, 'workerFile'>>;
  private readonly threads: Threads;
  private readonly searches = new Set<Search>();
  private readonly queues = { normal: new FairQueue<() => void>(), low: new FairQueue<() => void>() };

  constructor({
    threads = Math.min(availableParallelism(), 4),
    maxWaiting = 64,
    maxPerClient = Infinity,
    maxPerAddress = Infinity,
    workerFile,
  }: PoolOptions = {}) {
    this.limits = { threads, maxWaiting, maxPerClient, maxPerAddress };
    this.threads = new Threads(workerFile);
  }

  get waiting(): number {
    return this.queues.normal.size + this.queues.low.size;
  }

  async chooseMove(position: Position, opponent: Computer, caller: Caller): Promise<CellIndex> {
    const skill = skillOf(opponent, position.rules);
    if (isInstant(skill)) return chooseInstantly(position, skill, opponent.seed);
    return this.run('move', { position, opponent }, caller);
  }

  async swap2Turn(position: Position, opponent: Computer, caller: Caller): Promise<Swap2Turn> {
    const skill = skillOf(opponent, position.rules);
    if (isInstant(skill)) return swap2Instantly(position, skill, opponent.seed);
    return this.run('swap2', { position, opponent }, caller);
  }

  analyse(position: Position, thinkMs: number, caller: Caller): Promise<Analysis> {
    return this.run('analysis', { position, thinkMs }, caller);
  }

  /** Calls the function that `worker.ts` exports as `name`, with the task and a `stop` flag, on a thread. */
  async run<Name extends TaskName>(
    name: Name,
    task: TaskOf<Name>,
    { client, sharedAddress, signal }: Caller,
    { priority = 'normal' }: { priority?: Priority } = {},
  ): Promise<ResultOf<Name>> {
    signal?.throwIfAborted();
    const search: Search = { client, sharedAddress, signal, priority, stop: null };
    this.requireRoom(search);

    const giveUpAt = performance.now() + (priority === 'low' ? LOW_PRIORITY_TIMEOUT_MS : Infinity);
    const interruptThis = () => interrupt(search);
    signal?.addEventListener('abort', interruptThis);
    this.searches.add(search);
    try {
      for (;;) {
        await this.takeThread(search, giveUpAt);
        const stop = (search.stop = new Int32Array(new SharedArrayBuffer(4)));
        if (priority === 'low' && this.queues.normal.size > 0) this.preemptLowPriority();
        if (signal?.aborted) interrupt(search);
        const result = await this.threads.run(name, task, stop).finally(() => this.releaseThread(search));
        signal?.throwIfAborted();
        if (!isSet(stop)) return result;
      }
    } finally {
      this.searches.delete(search);
      signal?.removeEventListener('abort', interruptThis);
    }
  }

  close(): Promise<void> {
    return this.threads.close();
  }

  private requireRoom({ client, sharedAddress, priority }: Search): void {
    const { maxPerClient, maxPerAddress, maxWaiting, threads } = this.limits;
    const others = [...this.searches].filter((search) => search.priority === priority);
    if (others.filter((search) => search.client === client).length >= maxPerClient) {
      throw new EngineBusy(`You already have ${maxPerClient} searches under way; wait for one to finish.`);
    }
    if (sharedAddress && others.filter((search) => search.sharedAddress === sharedAddress).length >= maxPerAddress) {
      throw new EngineBusy(`The players at your address have ${maxPerAddress} searches under way; try again shortly.`);
    }
    if (others.length >= threads + maxWaiting) throw tooBusy();
  }

  private async takeThread({ client, sharedAddress, priority, signal }: Search, giveUpAt: number): Promise<void> {
    if (this.running < this.limits.threads) {
      this.running++;
      return;
    }
    const queue = this.queues[priority];
    const hasThread = await new Promise<boolean>((resolve) => {
      const start = () => settle(true);
      const leave = () => {
        if (queue.remove(sharedAddress ?? client, client, start)) settle(false);
      };
      const timer = giveUpAt === Infinity ? undefined : setTimeout(leave, Math.max(0, giveUpAt - performance.now()));
      const settle = (outcome: boolean) => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', leave);
        resolve(outcome);
      };
      signal?.addEventListener('abort', leave);
      queue.add(sharedAddress ?? client, client, start);
      if (priority === 'normal') this.preemptLowPriority();
    });
    if (hasThread) return;
    signal?.throwIfAborted();
    throw tooBusy();
  }

  /** Interrupts one search of low priority, if any is running. */
  private preemptLowPriority(): void {
    const search = [...this.searches].findLast(({ priority, stop }) => priority === 'low' && stop && !isSet(stop));
    if (search) interrupt(search);
  }

  private releaseThread(search: Search): void {
    search.stop = null;
    const next = this.queues.normal.take() ?? this.queues.low.take();
    if (next) next();
    else this.running--;
  }
}

/** Piscina would abort a search by killing its thread. A shared flag lets the thread live. */
function interrupt({ stop }: Search): void {
  if (stop) Atomics.store(stop, 0, 1);
}

function isSet(stop: Int32Array): boolean {
  return Atomics.load(stop, 0) === 1;
}

function tooBusy(): EngineBusy {
  return new EngineBusy('The computer has too many positions to think about; try again shortly.');
}
