import { vi } from 'vitest';

/** Makes a jump in time look as if another server had been up throughout, and so not like an outage. */
export function keepAlive({ store }) {
  vi.spyOn(store.outages, 'lastHeartbeat').mockResolvedValue(Number.MAX_SAFE_INTEGER);
}

/** Moves a store's clock on, with the server up all the while, and stops it there. */
export function skipTime(api, ms) {
  keepAlive(api);
  const now = api.store.now() + ms;
  vi.spyOn(api.store, 'now').mockReturnValue(now);
}
