import type { GameSummary } from '../../client/index.js';
import { pause } from '../../client/retry.js';
import { tryOnce } from '../model/retry.js';
import { Store } from '../model/store.js';
import { gather } from './paging.js';
import { isMe, knownPlayer, myClient, onPlayerChange, players, refreshPlayer } from './players.js';
import { isDeclined, ownMark } from './seats.js';
import { api } from './server.js';

/** The current player's online games: challenges to them, unfinished games and the latest results. */
export const ownGames = new Store<GameSummary[]>([]);

/** A counter that rises whenever one of the player's tournaments changes. */
export const tournamentChanges = new Store(0);

export function refreshTournaments(): void {
  tournamentChanges.set(tournamentChanges.value + 1);
}

const RESULTS_SHOWN = 3;
const TICK_MS = 250;
/** How often the lists are polled. Even with a stream, since it can die silently. */
const READ_EVERY_MS = { streaming: 5000, polling: 3000, hidden: 15_000 };

let stream: { token: string; stop: () => void } | null = null;
let lastReadAt = -Infinity;
/** Games streamed since the last fetch began, which may be newer than its result. Null means deleted. */
const streamed = new Map<string, GameSummary | null>();

/** Keeps `ownGames` current for as long as the page is open. */
export async function watchOwnGames(): Promise<never> {
  onPlayerChange(() => {
    streamAs(undefined);
    ownGames.set([]);
    readSoon();
  });
  document.addEventListener('visibilitychange', readSoon);
  for (;;) {
    // Only the window in use streams, so that several side by side do not use up the browser's six connections.
    streamAs(!document.hidden && document.hasFocus() ? knownPlayer()?.token : undefined);
    const everyMs = READ_EVERY_MS[stream ? 'streaming' : document.hidden && !hasClockToWatch() ? 'hidden' : 'polling'];
    if (performance.now() - lastReadAt >= everyMs) await read();
    await pause(TICK_MS);
  }
}

/** A hidden tab still shows the player's clock in its title, and must learn soon that it has started. */
function hasClockToWatch(): boolean {
  return ownGames.value.some((game) => game.status === 'C' && (game.moveSeconds ?? game.totalSeconds) !== null);
}

function streamAs(token: string | undefined): void {
  if (token === stream?.token) return;
  stream?.stop();
  stream = null;
  if (token === undefined) return;
  const stop = api(token).followMe({
    onGame: (game) => noteOwnGame(game.id, game),
    onDeleted: (id) => noteOwnGame(id, null),
    onTournament: refreshTournaments,
    // Refetch on connecting, since the stream omits games that ended while it was down.
    onReady: readSoon,
  });
  stream = { token, stop };
}

/** Takes in a game that was learned of between two polls. Null means that it was deleted. */
export function noteOwnGame(id: string, game: GameSummary | null): void {
  streamed.set(id, game);
  ownGames.set(merged(ownGames.value, new Map([[id, game]])));
}

export function readSoon(): void {
  lastReadAt = -Infinity;
}

/** Fetches the player and their games. On failure, the old lists stay until the next poll. */
async function read(): Promise<void> {
  lastReadAt = performance.now();
  streamed.clear();
  const { current } = players.value;
  if (!current) return;
  const outcome = await tryOnce(({ signal }) => readLists(signal));
  if ('answer' in outcome && isMe(current.id)) ownGames.set(merged(outcome.answer, streamed));
}

async function readLists(signal: AbortSignal): Promise<GameSummary[]> {
  await refreshPlayer(signal);
  if (players.value.isUnknown) return [];
  const client = myClient();
  const lists = await Promise.all([
    gather((cursor) => client.challenges({ limit: 100, cursor }, { signal })),
    gather((cursor) => client.myGames({ finished: false, limit: 100, cursor }, { signal })),
    gather((cursor) => client.myGames({ finished: true, cursor }, { signal }), {
      count: RESULTS_SHOWN,
      isWanted: (game) => !isDeclined(game),
    }),
  ]);
  return lists.flatMap(({ items }) => items).filter(({ opponent }) => opponent === 'online');
}

function merged(games: GameSummary[], updates: Map<string, GameSummary | null>): GameSummary[] {
  const byId = new Map(games.map((game) => [game.id, game]));
  for (const [id, game] of updates) {
    if (game === null) byId.delete(id);
    else if (game.version >= (byId.get(id)?.version ?? 0)) byId.set(id, game);
  }
  const all = [...byId.values()];
  const unfinished = all.filter(({ status }) => status === 'C');
  const results = all.filter((game) => game.status !== 'C' && ownMark(game) !== null);
  // Unfinished games keep their places, so that a move in one does not shift the others under the pointer.
  unfinished.sort((one, other) => one.createdAt.localeCompare(other.createdAt));
  results.sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
  const played = results.filter((game) => !isDeclined(game));
  return [...unfinished, ...results.filter(isDeclined).slice(0, 1), ...played.slice(0, RESULTS_SHOWN)];
}
