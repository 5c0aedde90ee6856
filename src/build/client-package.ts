import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { create } from 'tar';

/** The packages whose code is in the bundle. Their licences ask to go with it. */
const BUNDLED = ['eventsource-parser', 'openapi-fetch'];

/** Packs the compiled client as `inarow-client`, which has no dependencies, to be served as `/client.tgz`. */
export async function packClient(version: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'inarow-client-'));
  const folder = join(scratch, 'package');
  cpSync('dist/client', folder, {
    recursive: true,
    filter: (path) => path.endsWith('.d.ts') || statSync(path).isDirectory(),
  });
  await build({ entryPoints: ['src/client/index.ts'], outdir: folder, bundle: true, format: 'esm', target: 'es2022' });

  const manifest = {
    name: 'inarow-client',
    version,
    description: 'The typed client of the Inarow API, for browsers and Node',
    type: 'module',
    types: './index.d.ts',
    exports: { types: './index.d.ts', default: './index.js' },
    sideEffects: false,
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
  const licences = BUNDLED.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`);
  writeFileSync(join(folder, 'THIRD-PARTY-LICENSES'), licences.join('\n'));

  // Without times or owners, the same client makes the same bytes, so a lock file's checksum survives a new build.
  await create({ file: 'dist/web/client.tgz', cwd: scratch, gzip: true, portable: true, noMtime: true }, ['package']);
  rmSync(scratch, { recursive: true });
}
