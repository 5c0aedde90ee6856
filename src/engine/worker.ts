import type { Cell } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { analyse } from './analyse.js';
import { chooseMove, type Opponent } from './choose.js';
import type { Analysis } from './verdict.js';

/* What a worker thread offers. `EnginePool` calls these by name. */

export function move(task: { position: Position; opponent: Opponent; stop: Int32Array }): Cell {
  return chooseMove(task.position, task.opponent, task.stop);
}

export function analysis(task: { position: Position; thinkMs: number; stop: Int32Array }): Analysis {
  return analyse(task.position, { ms: task.thinkMs, stop: task.stop });
}
