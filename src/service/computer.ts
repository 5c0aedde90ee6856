import type { Asker, EnginePool } from '../engine/pool.js';
import { apply, type Transition } from '../game/apply.js';
import { positionOf } from '../game/game.js';
import { turnOf } from '../game/turns.js';

/** Plays `#` in the games against the computer. */
export class Computer {
  constructor(private readonly engine: EnginePool) {}

  /** Carries a transition on for as long as the computer is to act. */
  async answer({ game, events }: Transition, asker: Asker): Promise<Transition> {
    const { level, seed, thinkMs } = game.settings;
    if (level === null || seed === null || turnOf(game) !== '#') return { game, events };
    const cell = await this.engine.chooseMove(positionOf(game), { level, seed, thinkMs }, asker);
    // These games have no clock, so the time plays no part.
    return this.answer(apply(game, '#', { type: 'move', cell }, game.updatedAt), asker);
  }
}
