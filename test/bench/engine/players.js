import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nearestLevel } from '../../../dist/engine/skill.js';
import * as thisBuild from '../../../dist/engine/worker.js';
import { Program } from '../../../dist/gomocup/program.js';

/** Time enough for any node limit. */
const AMPLE_MS = 30_000;

/** A level of this build or another. It plays through what a server's thread offers, which every release has. */
export function levelPlayer(level, thinkMs = null, build = thisBuild) {
  let seed = 0;
  return {
    newGame: () => seed++,
    move: (position) => build.move({ position, opponent: { level, seed, thinkMs } }),
  };
}

export function strengthPlayer(strength) {
  // Each strength has its own seeds, so that two in a match do not overlook the same moves.
  let seed = 1_000_000 * strength;
  return {
    newGame: () => seed++,
    move: (position) => thisBuild.move({ position, opponent: { level: nearestLevel(strength), seed, strength } }),
  };
}

/** The engine of a checkout in which `npm run build` has run. */
export async function loadBuild(folder) {
  const { move } = await import(pathToFileURL(resolve(join(folder, 'dist/engine/worker.js'))));
  // JSON drops the rules that are off, which an earlier build may not know.
  return { move: (task) => move(JSON.parse(JSON.stringify(task))) };
}

/** Lends `use` a program that speaks the Gomocup protocol, with so many `ms` or `nodes` for a move. */
export async function withProgram(path, { ms = AMPLE_MS, nodes }, use) {
  const program = new Program(path, { info: nodes ? { max_node: nodes } : {} });
  try {
    return await use({
      newGame: (rules) => program.prepare(rules),
      move: (position) => program.move(position, { turnMs: ms }),
    });
  } finally {
    await program.stop();
  }
}
