import { listCells, MOST_CELLS, type Spans } from './cell-sets.js';

const members = new Uint8Array(2);

/** What one side threatens, from its spans that lack one cell or two. */
export class Threats {
  wins: number[] = [];
  /** The cells on which a move threatens two wins at once. */
  forks: number[] = [];

  /** For each cell: how many winning cells a move there would create, and the first two of them. */
  private readonly partnerCount = new Uint8Array(MOST_CELLS);
  private readonly partners = new Uint8Array(2 * MOST_CELLS);

  read(spans: Spans): void {
    if (this.wins.length > 0) this.wins = [];
    if (this.forks.length > 0) this.forks = [];
    this.partnerCount.fill(0);
    for (let span = 0; span < spans.count; span++) {
      if (spans.sizeOf(span) > 2) continue;
      if (listCells(spans.low[span], spans.high[span], members) === 1) {
        this.wins.push(members[0]);
      } else {
        this.addPartner(members[0], members[1]);
        this.addPartner(members[1], members[0]);
      }
    }
  }

  isForcing(cell: number): boolean {
    return this.partnerCount[cell] > 0;
  }

  /** Whether the opponent stops every fork by playing `cell`. */
  isParriedBy(cell: number): boolean {
    const { partners, partnerCount } = this;
    return this.forks.every(
      (fork) =>
        fork === cell || (partnerCount[fork] === 2 && (partners[2 * fork] === cell || partners[2 * fork + 1] === cell)),
    );
  }

  private addPartner(cell: number, partner: number): void {
    const count = this.partnerCount[cell]++;
    if (count < 2) this.partners[2 * cell + count] = partner;
    if (count === 1) this.forks.push(cell);
  }
}
