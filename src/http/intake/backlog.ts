import type { ProblemCode } from '../problems.js';

/** What the backlog needs of a connection. */
interface Connection {
  /** Closes it, and gives its bytes back before it returns. */
  cutOff(code: ProblemCode, detail: string): void;
}

const MAX_BYTES = 16 * 1024 * 1024;

/**
 * Bounds the memory that one address holds in requests that have not started and in answers that it has not read.
 * Beyond the bound, the connection that holds most is closed, which spares a neighbour at the same address.
 */
export class Backlog {
  private readonly byOwner = new Map<string | Connection, { bytes: number; shares: Map<Connection, number> }>();

  isCrowded(owner: string | Connection): boolean {
    return (this.byOwner.get(owner)?.bytes ?? 0) > MAX_BYTES / 4;
  }

  /** `owner` is an address, or the connection itself if addresses have no limits. */
  add(owner: string | Connection, connection: Connection, bytes: number): void {
    let held = this.byOwner.get(owner);
    if (!held) this.byOwner.set(owner, (held = { bytes: 0, shares: new Map() }));
    held.bytes += bytes;
    const share = (held.shares.get(connection) ?? 0) + bytes;
    if (share === 0) held.shares.delete(connection);
    else held.shares.set(connection, share);
    if (held.bytes === 0) this.byOwner.delete(owner);

    while (bytes > 0 && held.bytes > MAX_BYTES) {
      const [largest] = [...held.shares].reduce((a, b) => (b[1] > a[1] ? b : a));
      largest.cutOff('rate-limited', 'You have too many requests under way; wait for their answers.');
    }
  }
}
