import { isInstant, swap2Instantly } from '../engine/levels.js';
import type { Asker, EnginePool } from '../engine/pool.js';
import { apply, type Action, type Transition } from '../game/apply.js';
import { positionOf, type GameState } from '../game/game.js';
import { isInOpening } from '../game/swap2.js';
import { turnOf } from '../game/turns.js';

/** Plays `#` in the games against the computer. */
export class Computer {
  constructor(private readonly engine: EnginePool) {}

  /** Carries a transition on for as long as the computer is to act. */
  async answer(transition: Transition, asker: Asker): Promise<Transition> {
    // These games have no clock, so the time plays no part.
    const moment = { now: transition.game.updatedAt, arrivedAt: transition.game.updatedAt };
    let latest = transition;
    while (latest.game.settings.opponent === 'computer' && turnOf(latest.game) === '#') {
      for (const action of await this.actionsIn(latest.game, asker)) latest = apply(latest.game, '#', action, moment);
    }
    return latest;
  }

  private async actionsIn(game: GameState, asker: Asker): Promise<Action[]> {
    const { level, seed, thinkMs } = game.settings;
    const opponent = { level: level ?? 'random', seed: seed ?? 0, thinkMs };
    const position = positionOf(game);
    if (!isInOpening(game)) return [{ type: 'move', cell: await this.engine.chooseMove(position, opponent, asker) }];

    // The stones of an opening are even only together, so the engine chooses them at once.
    const { take, stones } = isInstant(opponent.level)
      ? swap2Instantly(position, opponent.level, opponent.seed)
      : await this.engine.run('swap2', { position, opponent }, asker);
    const moves = stones.map((cell): Action => ({ type: 'move', cell }));
    return take === null ? moves : [{ type: 'choose', take }, ...moves];
  }
}
