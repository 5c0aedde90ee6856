import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packClient } from './client-package.js';
import { buildPage } from './page.js';
import { buildCores } from './wasm.js';

const STAMP = 'dist/.built';

function isStale(): boolean {
  if (!existsSync(STAMP)) return true;
  const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).map((file) => join('src', file));
  const inputs = [...sources, 'openapi.json', 'package.json', 'tsconfig.json'];
  return inputs.some((file) => !existsSync(file) || statSync(file).mtimeMs > statSync(STAMP).mtimeMs);
}

async function buildAll(): Promise<void> {
  // Loaded only now, since tsoa and the compiler take seconds to load.
  const { generate } = await import('./generate.js');
  const { version } = JSON.parse(readFileSync('package.json', 'utf8')) as { version: string };
  await generate(version);

  rmSync('dist', { recursive: true, force: true });
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
  for (const program of ['main', 'pbrain']) chmodSync(`dist/cli/${program}.js`, 0o755);
  buildCores();

  // The compiler has checked these folders, but the pages are served as bundles and the build is not shipped.
  for (const folder of ['dist/web', 'dist/swagger', 'dist/build']) rmSync(folder, { recursive: true, force: true });
  await buildPage();
  await packClient(version);
  await build({
    entryPoints: {
      'docs/index': 'src/swagger/index.html',
      'docs/icon': 'src/web/icon.svg',
      'docs/page': 'src/swagger/main.ts',
      'docs/style': 'src/swagger/style.css',
    },
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: 'dist/web',
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
  });
  writeFileSync(STAMP, '');
}

if (!process.argv.includes('--if-stale') || isStale()) await buildAll();
