import type { Game, TermsRequest } from '../../client/index.js';
import { pause } from '../../client/retry.js';
import { randomKey, tryOnce, withRetries } from '../model/retry.js';
import { Store } from '../model/store.js';
import { news } from '../state/news.js';
import { openGame } from '../state/open-game.js';
import { noteOwnGame, ownGames } from '../state/own-games.js';
import { asPlayer, ownPlayer, players } from '../state/players.js';
import { route } from '../state/router.js';
import { api } from '../state/server.js';
import { loadStored, onStoredByOtherTab, saveStored } from '../state/storage.js';
import { describeRefusal, describeTransient } from '../words/refusals.js';

/* The search for an opponent. It ends with its screen, but withdrawing its game from the server may take longer. */

/** How often a seek is renewed, or the server drops it. Renewing also finds an opponent if the stream is down. */
const RENEW_MS = 2000;

/** `notice` says why the server has not answered, or why the last search ended. */
export const search = new Store<{ phase: 'idle' | 'looking' | 'stopping'; notice: string }>({
  phase: 'idle',
  notice: '',
});

/** What it takes to withdraw the game that waits on the server. */
interface Seek {
  gameId: string;
  playerId: string | undefined;
}

let seek: Seek | null = null;
let stopper = new AbortController();

export function watchSearch(): void {
  route.subscribe(() => (search.value.phase === 'idle' ? finish('') : stopSearch()));
  players.subscribe(() => seek && seek.playerId !== players.value.at(0)?.id && stopSearch());
  // The server keeps one seek for a player, so the tab that searched last takes it over.
  onStoredByOtherTab('searcher', () => {
    if (search.value.phase === 'looking') stopper.abort('The search goes on in another tab.');
  });
  addEventListener('pagehide', () => {
    stopSearch();
    if (seek) withdrawal(seek, { keepalive: true }).catch(() => null);
  });
  // The request above is lost if the page is reloaded during a network cut.
  const leftOver = loadStored('seek', 'sessionStorage') as Seek | null;
  if (leftOver) void withdraw(leftOver);
}

export async function startSearch(terms: TermsRequest): Promise<void> {
  const { signal: stop } = (stopper = new AbortController());
  search.set({ phase: 'looking', notice: '' });
  saveStored('searcher', randomKey());
  let game: Game | undefined;
  while (!stop.aborted) {
    // Stopping does not abort this call, since its answer names the game that has to be withdrawn.
    const outcome = await tryOnce(({ signal }) =>
      seek
        ? api(ownPlayer(seek.playerId)?.token).findMatch(terms, { signal })
        : asPlayer(signal, (client) => client.findMatch(terms, { signal })),
    );
    if ('refusal' in outcome) return finish(describeRefusal(outcome.refusal));
    if ('answer' in outcome) {
      // The first answer may be the finished game of the last search, if the page learned of that from its stream.
      if (!game && outcome.answer.status !== 'C') continue;
      game = outcome.answer;
      noteOwnGame(game.id, game);
      if (game.guest) {
        finish('');
        return void openGame(game);
      }
      remember({ gameId: game.id, playerId: game.host?.id });
    }
    search.set({ ...search.value, notice: 'transient' in outcome ? describeTransient(outcome.transient) : '' });
    await pause(RENEW_MS, stop);
  }
  if (typeof stop.reason === 'string') finish(stop.reason);
  else if (seek) await withdraw(seek);
  else finish('');
}

export function stopSearch(): void {
  if (search.value.phase !== 'looking') return;
  search.set({ ...search.value, phase: 'stopping' });
  stopper.abort();
}

async function withdraw(waiting: Seek): Promise<void> {
  const isJoined = ownGames.value.some(({ id, guest }) => id === waiting.gameId && guest);
  if (isJoined) return finish('');
  search.set({ phase: 'stopping', notice: '' });
  const delay = { text: 'The server cannot be reached, so your search for an opponent has not stopped yet.' };
  // A refusal means that the game is gone already, or has just begun and is about to open.
  const outcome = await withRetries(({ signal }) => withdrawal(waiting, { signal }), {
    onTransient: () => news.set(delay),
  });
  if (outcome && 'answer' in outcome) noteOwnGame(waiting.gameId, null);
  if (news.value === delay) news.set(null);
  finish('');
}

function withdrawal({ gameId, playerId }: Seek, { signal, keepalive }: { signal?: AbortSignal; keepalive?: boolean }) {
  return api(ownPlayer(playerId)?.token, { keepalive }).deleteGame(gameId, { signal });
}

function remember(waiting: Seek | null): void {
  seek = waiting;
  saveStored('seek', waiting, 'sessionStorage');
}

function finish(notice: string): void {
  remember(null);
  search.set({ phase: 'idle', notice });
}
