import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folders of `src/engine/` that have a core in `wasm/`, and the data that goes with each. */
const CORES = { threats: 'weights.bin', gravity: 'book.bin' };

/** Compiles AssemblyScript with SIMD, and without bounds checks or a garbage collector, which the cores do not need. */
function compile(entry: string, output: string): void {
  const flags = '-O3 --enable simd --runtime stub --uncheckedBehavior always --noAssert --use abort='.split(' ');
  // As a program, since importing the compiler would bring its global types into ours.
  const compiler = 'node_modules/assemblyscript/bin/asc.js';
  execFileSync(process.execPath, [compiler, entry, '--outFile', output, ...flags], { stdio: 'inherit' });
}

/** Builds each core, unless it is newer than the cores' sources, and puts its data beside it. */
export function buildCores(): void {
  const timeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const folders = Object.keys(CORES).map((name) => join('src/engine', name, 'wasm'));
  const sources = folders.flatMap((folder) => readdirSync(folder).map((file) => join(folder, file)));
  for (const [name, data] of Object.entries(CORES)) {
    const [source, target] = [join('src/engine', name), join('dist/engine', name)];
    const output = join(target, 'core.wasm');
    mkdirSync(target, { recursive: true });
    if (sources.some((file) => timeOf(file) > timeOf(output))) compile(join(source, 'wasm/index.ts'), output);
    copyFileSync(join(source, data), join(target, data));
  }
}

// Run by itself, it builds the cores alone, or the entry that it is given.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (process.argv.length > 3) compile(process.argv[2], process.argv[3]);
  else buildCores();
}
