import type { VariantName } from '../../client/index.js';
import { Store } from '../model/store.js';

export interface PuzzleAddress {
  variant: VariantName;
  winIn: number;
  seed: string;
}

/** A screen. Routing is by URL hash, so the server serves one page, behind any path prefix. */
export type Route =
  | { screen: 'start'; notice?: string }
  | { screen: 'game'; gameId: string }
  | { screen: 'lookBack'; gameId: string; ply: number; goesToTurningPoint?: boolean }
  | { screen: 'online' }
  | { screen: 'player'; id: string }
  | { screen: 'tournaments' }
  | { screen: 'tournament'; id: string }
  /** Without `puzzle`, it is today's. */
  | { screen: 'puzzles'; puzzle?: PuzzleAddress }
  /** `token` comes from a sign-in link, and is never put back into the URL. */
  | { screen: 'me'; token?: string };

export const route = new Store(readLocation());

addEventListener('hashchange', () => route.set(readLocation()));

function readLocation(): Route {
  const found = routeOf(location.hash);
  // A sign-in link's token must not stay in the address bar, or in the tab's history.
  if (found.screen === 'me' && found.token) history.replaceState(null, '', hrefOf(found));
  return found;
}

export function signInHref(token: string): string {
  return `#/sign-in/${token}`;
}

export function hrefOf(to: Route): string {
  switch (to.screen) {
    case 'start':
      return '#';
    case 'game':
      return `#${to.gameId}`;
    case 'lookBack':
      return `#${to.gameId}/${to.ply}`;
    case 'puzzles':
      return to.puzzle ? `#/puzzles/${to.puzzle.variant}/${to.puzzle.winIn}/${to.puzzle.seed}` : '#/puzzles';
    case 'me':
    case 'online':
    case 'tournaments':
      return `#/${to.screen}`;
    case 'player':
    case 'tournament':
      return `#/${to.screen}s/${to.id}`;
  }
}

/** The same for all the routes of one screen, such as the steps of looking back at a game. */
export function screenKeyOf(shown: Route): string {
  return shown.screen === 'lookBack' ? `${shown.gameId}/` : hrefOf(shown);
}

function routeOf(hash: string): Route {
  const [first = '', second = '', ...rest] = hash.slice(1).split('/');
  const [third = '', fourth = '', fifth = ''] = rest;
  if (first && /^\d+$/.test(second)) return { screen: 'lookBack', gameId: first, ply: Number(second) };
  if (first) return { screen: 'game', gameId: first };
  if (second === 'players' && third) return { screen: 'player', id: third };
  if (second === 'tournaments' && third) return { screen: 'tournament', id: third };
  if (second === 'sign-in') return { screen: 'me', token: rest.join('/') };
  if (second === 'puzzles' && fifth) {
    return { screen: 'puzzles', puzzle: { variant: third as VariantName, winIn: Number(fourth), seed: fifth } };
  }
  return { screen: (['online', 'tournaments', 'puzzles', 'me'] as const).find((name) => name === second) ?? 'start' };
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
