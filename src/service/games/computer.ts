import type { Caller, EnginePool } from '../../engine/pool.js';
import { apply, type Action, type Transition } from '../../game/apply.js';
import { positionOf, type GameState } from '../../game/game.js';
import { isInOpening } from '../../game/swap2.js';
import { turnOf } from '../../game/turns.js';

/** In a game against the computer, which plays `#`, adds its actions for as long as it has the turn. */
export async function withComputerReply(transition: Transition, engine: EnginePool, caller: Caller) {
  // Games against the computer have no clock, so any time will do.
  const moment = { now: transition.game.updatedAt, arrivedAt: transition.game.updatedAt };
  let latest = transition;
  while (latest.game.settings.opponent === 'computer' && turnOf(latest.game) === '#') {
    for (const action of await chooseActions(latest.game, engine, caller))
      latest = apply(latest.game, '#', action, moment);
  }
  return latest;
}

async function chooseActions(game: GameState, engine: EnginePool, caller: Caller): Promise<Action[]> {
  const { level, seed, thinkMs, strength } = game.settings;
  const opponent = { level: level ?? 'random', seed: seed ?? 0, thinkMs, strength };
  const position = positionOf(game);
  if (!isInOpening(game)) return [{ type: 'move', cell: await engine.chooseMove(position, opponent, caller) }];

  // A swap2 opening is balanced as a whole, so the engine chooses all its stones at once.
  const { take, stones } = await engine.swap2Turn(position, opponent, caller);
  const moves = stones.map((cell): Action => ({ type: 'move', cell }));
  return take === null ? moves : [{ type: 'choose', take }, ...moves];
}
