import type { TournamentState } from '../../competition/round-robin.js';
import type { KeyedMutex } from '../../concurrency/keyed-mutex.js';
import type { GameState } from '../../game/game.js';
import type { Page, PageKey, PageRequest } from '../paging.js';
import type { Store } from '../store.js';

export interface PlayerFollower {
  /** Called with rising versions for each game. */
  changed(game: GameState): void;
  deleted(gameId: string): void;
  tournament(id: string, state: TournamentState | 'deleted'): void;
  /** Backpressure: resolves when the follower's client has read what was sent. */
  drained(): Promise<void>;
  /** Closes the follower if its token no longer works. */
  checkToken(): Promise<void>;
  close(): void;
}

const PAGE_SIZE = 20;
/** Anyone can challenge a player, so a stream opens with only the newest. */
const MOST_CHALLENGES = 100;
const MOST_TOURNAMENTS = 100;
/** How many sent versions a stream remembers. Forgetting an old one can at worst repeat an event. */
const MOST_REMEMBERED = 500;

/** By the id of a game or tournament, the last version that was sent, and whether it had ended by then. */
type SentVersions = Map<string, { version: number; isOver: boolean }>;

/** One stream of a player. It remembers what it has sent, so that each change goes out once. */
export class Subscription {
  isStopped = false;

  private readonly games: SentVersions = new Map();
  private readonly tournaments: SentVersions = new Map();

  constructor(
    private readonly store: Store,
    private readonly laterPages: KeyedMutex,
    private readonly playerId: string,
    readonly follower: PlayerFollower,
  ) {}

  isUnsent(gameId: string, version: number): boolean {
    return version > (this.games.get(gameId)?.version ?? 0);
  }

  send(game: GameState): void {
    if (markSent(this.games, game.id, game.version, game.status !== 'C')) this.follower.changed(game);
  }

  sendDeleted(gameId: string): void {
    if (markSent(this.games, gameId, Infinity, true)) this.follower.deleted(gameId);
  }

  sendTournament(id: string, version: number, state: TournamentState): void {
    if (markSent(this.tournaments, id, version, state === 'finished')) this.follower.tournament(id, state);
  }

  sendTournamentDeleted(id: string): void {
    if (this.tournaments.has(id) && markSent(this.tournaments, id, Infinity, true))
      this.follower.tournament(id, 'deleted');
  }

  /** Sends the player's unfinished games and tournaments, and the end of any that was last sent as unfinished. */
  async catchUp(): Promise<void> {
    const { store, playerId } = this;
    await this.follower.checkToken();
    for (const id of unfinishedIn(this.games)) {
      const game = await store.games.find(id);
      if (game) this.send(game);
      else this.sendDeleted(id);
    }
    await this.sendPages((page) => store.games.ofPlayer(playerId, { finished: false }, page), Infinity);
    await this.sendPages((page) => store.games.challengesTo(playerId, page), MOST_CHALLENGES);

    const { items: ids } = await store.tournaments.idsOfPlayer(playerId, 'unfinished', {
      limit: MOST_TOURNAMENTS,
      after: null,
    });
    for (const id of new Set([...unfinishedIn(this.tournaments), ...ids])) {
      const tournament = await store.tournaments.find(id);
      if (tournament) this.sendTournament(id, tournament.version, tournament.roundRobin.state);
      else this.sendTournamentDeleted(id);
    }
  }

  /** A player may have any number of games, so they are read only as fast as the follower takes them. */
  private async sendPages(read: (page: PageRequest) => Promise<Page<GameState>>, most: number): Promise<void> {
    let after: PageKey | null = null;
    for (let count = 0; count < most && !this.isStopped; count += PAGE_SIZE) {
      const request: PageRequest = { limit: PAGE_SIZE, after };
      const page: Page<GameState> = await (after ? this.readLaterPage(() => read(request)) : read(request));
      for (const game of page.items.filter(({ settings }) => settings.opponent === 'online')) {
        this.send(game);
        await this.follower.drained();
      }
      if (!(after = page.next)) return;
    }
  }

  private async readLaterPage(read: () => Promise<Page<GameState>>): Promise<Page<GameState>> {
    await this.laterPages.lock('all');
    return read().finally(() => this.laterPages.unlock('all'));
  }
}

/** Records a version as sent, and returns false if it already was. Evicts the least recently used entry. */
function markSent(sent: SentVersions, id: string, version: number, isOver: boolean): boolean {
  if (version <= (sent.get(id)?.version ?? 0)) return false;
  sent.delete(id);
  sent.set(id, { version, isOver });
  const [oldest] = sent.keys();
  if (sent.size > MOST_REMEMBERED) sent.delete(oldest);
  return true;
}

function unfinishedIn(sent: SentVersions): string[] {
  return [...sent].filter(([, { isOver }]) => !isOver).map(([id]) => id);
}
