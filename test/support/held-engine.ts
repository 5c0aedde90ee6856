import { rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { startApi } from './api.js';
import { tempPath } from './files.js';

/** A server with one engine thread, whose searches do not end until `release` is called. */
export async function startHeldApi({ engine, ...options } = {}) {
  const gate = (process.env.HOLD_SEARCHES = tempPath('hold'));
  writeFileSync(gate, '');
  const release = () => rmSync(gate, { force: true });
  const workerFile = new URL('held-worker.js', import.meta.url).href;
  const api = await startApi({ ...options, engine: { threads: 1, workerFile, ...engine } });
  onTestFinished(release);
  return { ...api, release, searches: () => api.engine.running + api.engine.waiting };
}

/** Fills a client's queue on a game whose move is held. The one undo too many shows when the 16 others are in it. */
export async function queueUndos(api, game) {
  const undos = Array.from({ length: 17 }, () => api.act(game, 'undo'));
  const [refused, refusal] = await Promise.race(undos.map(async (undo) => [undo, await undo]));
  expect(refusal.body.code).toBe('too-many-changes');
  return undos.filter((undo) => undo !== refused);
}
