export const WINDOW_SECONDS = 60;
const WINDOW_MS = WINDOW_SECONDS * 1000;

/** One client's current rate-limit window. */
export interface Window {
  used: number;
  readonly opensAt: number;
}

/** Counts requests in fixed windows, each of which opens with its client's first request. */
export class RequestCounts {
  /** Each client's window, in the order in which they opened, so that expired ones are at the front. */
  private readonly windows = new Map<string, Window>();

  windowOf(client: string, now: number): Window {
    const current = this.windows.get(client);
    if (current && isOpen(current, now)) return current;
    for (const [other, window] of this.windows) {
      if (isOpen(window, now)) break;
      this.windows.delete(other);
    }
    const window = { used: 0, opensAt: now };
    this.windows.delete(client);
    this.windows.set(client, window);
    return window;
  }
}

export function secondsLeft({ opensAt }: Window, now: number): number {
  return Math.min(WINDOW_SECONDS, Math.ceil((opensAt + WINDOW_MS - now) / 1000));
}

/** A window also expires if the clock is set back, or its client would be locked out until the clock caught up. */
function isOpen({ opensAt }: Window, now: number): boolean {
  return now > opensAt - 1000 && now < opensAt + WINDOW_MS;
}
