import { rmSync, writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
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
