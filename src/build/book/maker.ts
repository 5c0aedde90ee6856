import type { Entry } from '../../engine/gravity/book/format.js';
import { BOOK_SIZE, keyOf, MOST_BOOK_STONES } from '../../engine/gravity/book/key.js';
import { GravityPosition } from '../../engine/gravity/position.js';
import { opposite, scoreOfEnd } from '../../engine/gravity/scores.js';
import type { Finding, Journal } from './journal.js';

/** Up to this ply, the book has every position's exact score. */
const EXACT_PLY = 2;
/** Up to this ply, it has every position's value. */
const WHOLE_PLY = 7;
/** Up to this ply, it has every position that its own moves can lead to, against any replies. */
const LINES_PLY = 11;

/** Of the other positions that it tries, it keeps those that cost more nodes than this. */
const SLOW_NODES = 200_000;
/** What follows a position that costs more than this is tried too. */
const SLOWEST_NODES = 3_000_000;

const START = GravityPosition.after(BOOK_SIZE);

/** The unfinished positions one move after any of these, without mirror images. */
function successors(positions: GravityPosition[]): GravityPosition[] {
  const distinct = new Map<number, GravityPosition>();
  for (const position of positions) {
    for (const col of position.openColumns) {
      const after = position.play(col);
      if (!after.isOver) distinct.set(keyOf(after).key, after);
    }
  }
  return [...distinct.values()];
}

function allAt(ply: number): GravityPosition[] {
  return ply === 0 ? [START] : successors(allAt(ply - 1));
}

/** Chooses the book's positions, and solves them. */
export class BookMaker {
  private readonly kept = new Map<number, Finding>();

  constructor(private readonly journal: Journal) {}

  get entries(): ReadonlyMap<number, Entry> {
    return this.kept;
  }

  /** Solves the ply after `WHOLE_PLY`, from which the values of all earlier ones follow with no search. */
  addFirstPlies(): void {
    for (let ply = WHOLE_PLY; ply >= 0; ply--) {
      for (const position of allAt(ply)) this.keep(position, this.backUp(position));
    }
  }

  addExactScores(): void {
    for (const position of allAt(EXACT_PLY)) this.keep(position, this.journal.solve(position, 'plies'));
    for (let ply = EXACT_PLY - 1; ply >= 0; ply--) {
      for (const position of allAt(ply)) this.keep(position, this.backUp(position));
    }
  }

  /** Follows the book's move for one side and every move for the other. One turn past `LINES_PLY`, it keeps the slow. */
  addLines(): void {
    for (let turns of [allAt(0), allAt(1)]) {
      while (turns[0].stones <= LINES_PLY) {
        const played = turns.map((position) => position.play(this.keep(position, this.find(position)).col));
        turns = successors(played.filter((position) => !position.isOver));
      }
      this.keepSlow(turns);
    }
  }

  /** Keeps the slow positions after `WHOLE_PLY`, and tries what follows the slowest, which is often slow too. */
  addSlowPositions(): void {
    for (let positions = allAt(WHOLE_PLY + 1); positions.length > 0;) {
      this.keepSlow(positions);
      positions = successors(
        positions.filter((each) => each.stones < MOST_BOOK_STONES && this.find(each).nodes > SLOWEST_NODES),
      );
    }
  }

  private keepSlow(positions: GravityPosition[]): void {
    for (const position of positions) {
      const finding = this.find(position);
      if (finding.nodes > SLOW_NODES) this.keep(position, finding);
    }
  }

  /** One step of minimax. Of equal moves it takes the simplest win, or else the one that is hardest to answer. */
  private backUp(position: GravityPosition): Finding {
    const winAtOnce = scoreOfEnd(1, position.empties);
    const moves = position.openColumns.map((col) => {
      const after = position.play(col);
      if (after.isOver) return { least: winAtOnce, most: winAtOnce, col, nodes: 0 };
      const { least, most, nodes } = this.find(after);
      return { least: opposite(most), most: opposite(least), col, nodes };
    });
    const [best] = moves.toSorted(
      (a, b) =>
        Math.sign(b.least) - Math.sign(a.least) ||
        (a.least > 0 ? b.least - a.least || a.nodes - b.nodes : b.most - a.most || b.nodes - a.nodes),
    );
    const nodes = best.least > 0 ? best.nodes : moves.reduce((sum, move) => sum + move.nodes, 0);
    return { ...best, most: Math.max(...moves.map(({ most }) => most)), nodes };
  }

  private find(position: GravityPosition): Finding {
    const { key, orient } = keyOf(position);
    const known = this.kept.get(key);
    return known ? { ...known, col: orient(known.col) } : this.journal.solve(position, 'value');
  }

  private keep(position: GravityPosition, finding: Finding): Finding {
    const { key, orient } = keyOf(position);
    this.kept.set(key, { ...finding, col: orient(finding.col) });
    return finding;
  }
}
