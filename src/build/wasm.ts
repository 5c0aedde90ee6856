import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = 'src/engine/threats';
const TARGET = 'dist/engine/threats';

/** Compiles AssemblyScript with SIMD, and without bounds checks or a garbage collector, which the core does not need. */
function compile(entry: string, output: string): void {
  const flags = '-O3 --enable simd --runtime stub --uncheckedBehavior always --noAssert --use abort='.split(' ');
  // As a program, since importing the compiler would bring its global types into ours.
  const compiler = 'node_modules/assemblyscript/bin/asc.js';
  execFileSync(process.execPath, [compiler, entry, '--outFile', output, ...flags], { stdio: 'inherit' });
}

/** Builds the threat search's core, unless it is newer than its sources, and puts the weights beside it. */
export function buildCore(): void {
  const output = join(TARGET, 'core.wasm');
  const timeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(SOURCE, 'wasm')).map((file) => join(SOURCE, 'wasm', file));
  mkdirSync(TARGET, { recursive: true });
  if (sources.some((file) => timeOf(file) > timeOf(output))) compile(join(SOURCE, 'wasm/index.ts'), output);
  copyFileSync(join(SOURCE, 'weights.bin'), join(TARGET, 'weights.bin'));
}

// Run by itself, it builds the core alone, or the entry that it is given.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (process.argv.length > 3) compile(process.argv[2], process.argv[3]);
  else buildCore();
}
