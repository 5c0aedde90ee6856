import { Store } from '../model/store.js';

/** A screen. Routing is by URL hash, so the server serves one page, behind any path prefix. */
export type Route =
  | { screen: 'start'; notice?: string }
  | { screen: 'game'; gameId: string }
  | { screen: 'lookBack'; gameId: string; ply: number }
  | { screen: 'online' }
  | { screen: 'player'; id: string }
  | { screen: 'tournaments' }
  | { screen: 'tournament'; id: string };

export const route = new Store(routeOf(location.hash));

addEventListener('hashchange', () => route.set(routeOf(location.hash)));

export function hrefOf(to: Route): string {
  switch (to.screen) {
    case 'start':
      return '#';
    case 'game':
      return `#${to.gameId}`;
    case 'lookBack':
      return `#${to.gameId}/${to.ply}`;
    case 'online':
    case 'tournaments':
      return `#/${to.screen}`;
    case 'player':
    case 'tournament':
      return `#/${to.screen}s/${to.id}`;
  }
}

function routeOf(hash: string): Route {
  const [first = '', second = '', third = ''] = hash.slice(1).split('/');
  if (first && /^\d+$/.test(second)) return { screen: 'lookBack', gameId: first, ply: Number(second) };
  if (first) return { screen: 'game', gameId: first };
  if (second === 'players' && third) return { screen: 'player', id: third };
  if (second === 'tournaments' && third) return { screen: 'tournament', id: third };
  return second === 'online' || second === 'tournaments' ? { screen: second } : { screen: 'start' };
}

/** With `replace`, the Back button does not lead to the screen that is left. */
export function go(to: Route, { replace = false } = {}): void {
  const url = to.screen === 'start' ? location.pathname + location.search : hrefOf(to);
  try {
    history[replace ? 'replaceState' : 'pushState'](null, '', url);
  } catch {
    // Some browsers rate-limit history updates, as when a key is held down. Only the URL then lags.
  }
  route.set(to);
}
