import type { Request } from 'express';

/*
 * A move is judged by its arrival, so waiting in a pipeline costs its player no time. That must not become a way to
 * stop one's own clock: to send a move early, think, and only then let it through or hang up on it.
 */

/** The most that waiting for the server's own work is free. */
const MAX_FREE_WAIT_MS = 5000;

/** Adds up how long a connection's answers were held up by its client: streams, and answers left unread. */
export class HoldUps {
  private endedMs = 0;
  private since: number | null = null;

  get totalMs(): number {
    return this.endedMs + (this.since === null ? 0 : performance.now() - this.since);
  }

  begin(): void {
    this.since ??= performance.now();
  }

  end(): void {
    this.endedMs = this.totalMs;
    this.since = null;
  }
}

/** A change that waits behind other requests on its connection. */
export interface Parking {
  /** Ends the wait, and tells how many milliseconds of it its player has to pay for. */
  leave(): number;
}

interface Parked {
  holdUps: HoldUps;
  hasRival: boolean;
}

export class ParkedChanges {
  /** By game and token. */
  private readonly parked = new Map<string, Set<Parked>>();

  /** `holdUps` is that of the request's connection. */
  park({ target, headers }: Request, holdUps: HoldUps): Parking {
    const key = `${String(target.gameId)} ${String(headers.authorization?.split(' ').at(-1))}`;
    const all = this.parked.get(key) ?? new Set();
    const change = { holdUps, hasRival: false };
    // With a move on each of several connections, a player could still choose among them.
    for (const other of all) if (other.holdUps !== holdUps) other.hasRival = change.hasRival = true;
    this.parked.set(key, all.add(change));

    const [parkedAt, heldBefore] = [performance.now(), holdUps.totalMs];
    return {
      leave: () => {
        if (all.delete(change) && all.size === 0) this.parked.delete(key);
        const waitedMs = performance.now() - parkedAt;
        const freeMs = change.hasRival ? 0 : Math.min(waitedMs - (holdUps.totalMs - heldBefore), MAX_FREE_WAIT_MS);
        return Math.round(waitedMs - freeMs);
      },
    };
  }
}
