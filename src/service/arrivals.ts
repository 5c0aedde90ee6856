/** A request that is stuck, as behind an answer that its client never reads, holds a timeout back no longer than this. */
const PATIENCE_MS = 5000;

interface Arrival {
  at: number;
  givenUpAt: number;
}

/** The changes that have reached this server and are not yet answered. One that came in time goes before a timeout. */
export class Arrivals {
  private readonly byGame = new Map<string, Set<Arrival>>();

  /** Returns the way to say that the change has been dealt with. */
  add(gameId: string, at: number): () => void {
    const arrival = { at, givenUpAt: performance.now() + PATIENCE_MS };
    const arrivals = this.byGame.get(gameId) ?? new Set();
    this.byGame.set(gameId, arrivals.add(arrival));
    return () => {
      if (arrivals.delete(arrival) && arrivals.size === 0) this.byGame.delete(gameId);
    };
  }

  hasAnyBefore(gameId: string, deadline: number): boolean {
    const now = performance.now();
    return [...(this.byGame.get(gameId) ?? [])].some(({ at, givenUpAt }) => at < deadline && now < givenUpAt);
  }
}
