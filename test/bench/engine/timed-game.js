/** A worker that plays the start of a game against itself, and reports how long each search took. */
import { parentPort, workerData } from 'node:worker_threads';
import { move } from '../../../dist/engine/worker.js';
import { play, startPosition } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';

const MOVES = 12;

const times = [];
let position = startPosition(rulesOf('gomoku', workerData.rules), '*');
while (!position.result && times.length < MOVES) {
  const startedAt = performance.now();
  const cell = move({ position, opponent: { level: 'expert', seed: 1, thinkMs: workerData.thinkMs } });
  times.push(performance.now() - startedAt);
  position = play(position, cell);
}
parentPort.postMessage(times);
