import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { chooseInstantly, swap2Instantly, type InstantLevel } from '../../engine/levels.js';
import { EnginePool } from '../../engine/pool.js';
import type { Level } from '../../rules/level.js';
import { startPosition } from '../../rules/position.js';
import { VARIANTS } from '../../rules/variants.js';
import type { Plan, ThinkRequest, Terms, Thinker } from './thinker.js';

const MOST_THREADS = 4;

const newSeed = () => randomInt(2 ** 32);

/** Inarow's own engine, on worker threads, so that the bot keeps handling events during a search. */
export class EngineThinker implements Thinker {
  readonly capacity: number;
  private readonly pool: EnginePool;

  constructor(
    private readonly level: Level,
    gamesAtOnce: number,
    private readonly strength?: number,
  ) {
    this.capacity = Math.min(availableParallelism(), MOST_THREADS, gamesAtOnce);
    this.pool = new EnginePool({ threads: this.capacity, maxWaiting: Infinity });
  }

  /** Warms up every thread, since starting one takes a good part of a second. */
  async start(): Promise<void> {
    const position = startPosition(VARIANTS.classic.rules, '*');
    const { signal } = new AbortController();
    const request = { gameId: '', position, isSwap2: false, thinkMs: 1, leftMs: null, signal };
    await Promise.all(Array.from({ length: this.capacity }, () => this.think(request)));
  }

  /** Refuses only rules that this release does not know, which a newer server may have. */
  prepare(_gameId: string, { rules, openingRule }: Terms): Promise<string | null> {
    const isKnown =
      Object.keys(rules).every((field) => field in VARIANTS.classic.rules) &&
      [null, 'renju'].includes(rules.fouls) &&
      [null, 'swap2'].includes(openingRule);
    return Promise.resolve(isKnown ? null : 'its rules are newer than this release of Inarow');
  }

  async think({ gameId, position, isSwap2, thinkMs, signal }: ThinkRequest): Promise<Plan> {
    const opponent = { level: this.level, strength: this.strength, seed: newSeed(), thinkMs };
    const asker = { client: gameId, sharedAddress: null, signal };
    if (isSwap2) return this.pool.swap2Turn(position, opponent, asker);
    return { take: null, stones: [await this.pool.chooseMove(position, opponent, asker)] };
  }

  release(): void {
    // Nothing to free: all games share the threads.
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}

export function planInstantly({ position, isSwap2 }: ThinkRequest, level: InstantLevel): Plan {
  if (isSwap2) return swap2Instantly(position, level, newSeed());
  return { take: null, stones: [chooseInstantly(position, level, newSeed())] };
}
