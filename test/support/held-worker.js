import { existsSync } from 'node:fs';
import * as engine from '../../dist/engine/worker.js';

/** Stands in for the engine's worker: a test decides how long a search lasts, and can make a worker die. */

export * from '../../dist/engine/worker.js';

const DEADLY_SEED = 13;

function hold({ stop }) {
  while (existsSync(process.env.HOLD_SEARCHES) && Atomics.wait(stop, 0, 0, 5) === 'timed-out');
}

export function move(task) {
  if (task.opponent.seed === DEADLY_SEED) process.exit(1);
  hold(task);
  return engine.move(task);
}

export function analysis(task) {
  hold(task);
  return engine.analysis(task);
}
