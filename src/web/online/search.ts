import type { TermsRequest } from '../../client/index.js';
import { pause } from '../../client/retry.js';
import { randomKey, tryOnce, withRetries, type TransientError } from '../model/retry.js';
import { Store } from '../model/store.js';
import { tell } from '../state/news.js';
import { openGame } from '../state/open-game.js';
import { noteOwnGame, ownGames } from '../state/own-games.js';
import { clientOfSender, isMe, onPlayerChange, players } from '../state/players.js';
import { route } from '../state/router.js';
import { api } from '../state/server.js';
import { loadStored, onStoredByOtherTab, saveStored } from '../state/storage.js';
import { describeRefusal } from '../words/refusals.js';

/* The search for an opponent. It ends with its screen, but withdrawing its game from the server may take longer. */

/** How often a seek is renewed, or the server drops it. Renewing also finds an opponent if the stream is down. */
const RENEW_MS = 2000;

/** What it takes to withdraw the game that waits on the server. */
interface Seek {
  gameId: string;
  token: string | undefined;
}

interface Search {
  phase: 'idle' | 'looking' | 'stopping';
  seek: Seek | null;
  /** Why the last search ended. */
  notice: string;
  transient: TransientError | null;
}

const IDLE: Search = { phase: 'idle', seek: null, notice: '', transient: null };

export const search = new Store(IDLE);

let stopper = new AbortController();

export function watchSearch(): void {
  const leftOver = loadStored('seek', 'sessionStorage') as Seek | null;
  search.subscribe(() => saveStored('seek', search.value.seek, 'sessionStorage'));
  route.subscribe(() => (search.value.phase === 'idle' ? finish() : stopSearch()));
  onPlayerChange((isHandover) => isHandover && stopSearch());
  // The server keeps one seek for a player, so the tab that searched last takes it over.
  onStoredByOtherTab('searcher', () => {
    if (search.value.phase === 'looking') stopper.abort('The search goes on in another tab.');
  });
  addEventListener('pagehide', () => {
    stopSearch();
    if (search.value.seek) withdrawal(search.value.seek, { keepalive: true }).catch(() => null);
  });
  // The request above is lost if the page is reloaded during a network cut.
  if (leftOver) void withdraw(leftOver);
}

export async function startSearch(terms: TermsRequest, form: FormData): Promise<void> {
  const { signal: stop } = (stopper = new AbortController());
  search.set({ ...IDLE, phase: 'looking' });
  saveStored('searcher', randomKey());
  let idempotencyKey = randomKey();
  let token: string | undefined;
  while (!stop.aborted) {
    const { seek } = search.value;
    // Stopping does not abort this call, since its answer names the game that has to be withdrawn.
    const outcome = await tryOnce(async ({ signal }) => {
      if (seek) return api(token).findMatch(terms, { signal });
      const client = await clientOfSender(form, signal);
      token = players.value.current?.token;
      return client.findMatch(terms, { signal, idempotencyKey });
    });
    if ('refusal' in outcome) return finish(describeRefusal(outcome.refusal));
    if ('transient' in outcome) search.set({ ...search.value, transient: outcome.transient });
    else {
      const game = outcome.answer;
      // A first call that finds someone makes us the guest. If we are the host, the server is repeating the game of an
      // earlier search, as it does once. The next call seeks anew.
      if (!seek && game.guest && isMe(game.host?.id)) {
        idempotencyKey = randomKey();
        continue;
      }
      if (game.guest) {
        finish();
        return void openGame(game);
      }
      search.set({ ...search.value, seek: { gameId: game.id, token }, transient: null });
    }
    await pause(RENEW_MS, stop);
  }
  if (typeof stop.reason === 'string') return finish(stop.reason);
  if (search.value.seek) return withdraw(search.value.seek);
  // Without an answer there is no game to withdraw, and asking again could start one.
  if (token && search.value.transient)
    tell('search', 'The server did not answer your search for an opponent. If it began, it ends within a minute.');
  finish();
}

export function stopSearch(): void {
  if (search.value.phase !== 'looking') return;
  search.set({ ...search.value, phase: 'stopping' });
  stopper.abort();
}

async function withdraw(seek: Seek): Promise<void> {
  const isJoined = ownGames.value.some(({ id, guest }) => id === seek.gameId && guest);
  if (isJoined) return finish();
  search.set({ ...IDLE, phase: 'stopping', seek });
  // A refusal means that the game is gone already, or has just begun and is about to open.
  const outcome = await withRetries(({ signal }) => withdrawal(seek, { signal }), {
    onTransient: () =>
      tell('search', 'The server cannot be reached, so your search for an opponent has not stopped yet.'),
  });
  const isWithdrawn = outcome !== null && 'answer' in outcome;
  if (isWithdrawn) noteOwnGame(seek.gameId, null);
  const hasLeft = isWithdrawn && route.value.screen !== 'online';
  tell('search', hasLeft ? 'Your search for an opponent has stopped, since you left its screen.' : '');
  finish();
}

function withdrawal({ gameId, token }: Seek, { signal, keepalive }: { signal?: AbortSignal; keepalive?: boolean }) {
  return api(token, { keepalive }).deleteGame(gameId, { signal });
}

function finish(notice = ''): void {
  search.set({ ...IDLE, notice });
}
