import { appendFileSync, mkdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Entry } from '../../engine/gravity/book/format.js';
import { keyOf } from '../../engine/gravity/book/key.js';
import type { GravityPosition } from '../../engine/gravity/position.js';
import { GravitySolver, type Depth } from '../../engine/gravity/solver.js';
import { Budget } from '../../engine/search/budget.js';

export interface Finding extends Entry {
  /** What the search cost, from an empty table. */
  nodes: number;
}

/** Solves positions, and writes a line to a file for each, so that a later run need not solve it again. */
export class Journal {
  private readonly solver = new GravitySolver();
  private readonly findings = { value: new Map<number, Finding>(), plies: new Map<number, Finding>() };

  constructor(private readonly file: string) {
    mkdirSync(dirname(file), { recursive: true });
    const text = readFileSync(file, { encoding: 'utf8', flag: 'a+' });
    // A run that was stopped may have left half a line.
    truncateSync(file, text.lastIndexOf('\n') + 1);
    for (const line of text.split('\n').slice(0, -1)) {
      const [depth, key, least, most, col, nodes] = JSON.parse(line) as [Depth, ...number[]];
      this.findings[depth].set(key, { least, most, col, nodes });
    }
  }

  solve(position: GravityPosition, depth: Depth): Finding {
    const { key, orient } = keyOf(position);
    const known = this.findings[depth].get(key);
    if (known) return { ...known, col: orient(known.col) };

    const budget = new Budget({});
    this.solver.clear();
    const { least, most, col } = this.solver.solve(position, depth, budget);
    if (col === null) throw new Error('A search without limits gave no move.');
    const { nodes } = budget;
    appendFileSync(this.file, `${JSON.stringify([depth, key, least, most, orient(col), nodes])}\n`);
    this.findings[depth].set(key, { least, most, col: orient(col), nodes });
    return { least, most, col, nodes };
  }
}
