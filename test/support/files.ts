import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extract } from 'tar';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

/** A path in a new folder that goes when the test ends. */
export function tempPath(name = 'test.db') {
  const folder = mkdtempSync(join(tmpdir(), 'inarow-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** Puts the built `inarow-client` where a program in `folder` finds it, more quickly than npm would. */
export function unpackClient(folder) {
  const cwd = join(folder, 'node_modules', 'inarow-client');
  mkdirSync(cwd, { recursive: true });
  extract({ file: join(ROOT, 'dist/web/client.tgz'), cwd, strip: 1, sync: true });
}
