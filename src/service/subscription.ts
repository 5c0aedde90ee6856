import type { TournamentState } from '../competition/tournament.js';
import type { GameState } from '../game/game.js';
import type { OneAtATime } from './one-at-a-time.js';
import type { Bookmark, Page, PageRequest, Store } from './store.js';

export interface PlayerFollower {
  /** Called with rising versions for each game. */
  changed(game: GameState): void;
  deleted(gameId: string): void;
  tournament(id: string, state: TournamentState | 'deleted'): void;
  /** Resolves when the follower has taken what it was given. */
  drained(): Promise<void>;
  /** Closes the follower if its token no longer works. */
  checkToken(): Promise<void>;
  close(): void;
}

const PAGE_SIZE = 20;
/** Anyone can challenge a player, so a stream opens with only the newest. */
const MOST_CHALLENGES = 100;
const MOST_TOURNAMENTS = 100;
/** Forgetting what was told long ago can at worst repeat an event. */
const MOST_REMEMBERED = 500;

/** The last version told of each game or tournament, and whether more is to be expected of it. */
type Told = Map<string, { version: number; isOver: boolean }>;

/** What one follower of a player has been told, so that it hears of each change once. */
export class Subscription {
  isStopped = false;

  private readonly games: Told = new Map();
  private readonly tournaments: Told = new Map();

  constructor(
    private readonly store: Store,
    private readonly laterPages: OneAtATime,
    private readonly playerId: string,
    readonly follower: PlayerFollower,
  ) {}

  isNews(gameId: string, version: number): boolean {
    return version > (this.games.get(gameId)?.version ?? 0);
  }

  tell(game: GameState): void {
    if (note(this.games, game.id, game.version, game.status !== 'C')) this.follower.changed(game);
  }

  tellDeleted(gameId: string): void {
    if (note(this.games, gameId, Infinity, true)) this.follower.deleted(gameId);
  }

  tellTournament(id: string, version: number, state: TournamentState): void {
    if (note(this.tournaments, id, version, state === 'finished')) this.follower.tournament(id, state);
  }

  tellTournamentDeleted(id: string): void {
    if (this.tournaments.has(id) && note(this.tournaments, id, Infinity, true)) this.follower.tournament(id, 'deleted');
  }

  /** Tells what is under way, and what has become of all that was under way when it was last told. */
  async catchUp(): Promise<void> {
    const { store, playerId } = this;
    await this.follower.checkToken();
    for (const id of unfinishedIn(this.games)) {
      const game = await store.findGame(id);
      if (game) this.tell(game);
      else this.tellDeleted(id);
    }
    await this.tellPages((page) => store.gamesOf(playerId, { finished: false }, page), Infinity);
    await this.tellPages((page) => store.challengesTo(playerId, page), MOST_CHALLENGES);

    const { ids } = await store.tournamentsOf(playerId, 'unfinished', { limit: MOST_TOURNAMENTS, after: null });
    for (const id of new Set([...unfinishedIn(this.tournaments), ...ids])) {
      const tournament = await store.findTournament(id);
      if (tournament) this.tellTournament(id, tournament.version, tournament.roundRobin.state);
      else this.tellTournamentDeleted(id);
    }
  }

  /** A player may have any number of games, so they are read only as fast as the follower takes them. */
  private async tellPages(read: (page: PageRequest) => Promise<Page>, most: number): Promise<void> {
    let after: Bookmark | null = null;
    for (let count = 0; count < most && !this.isStopped; count += PAGE_SIZE) {
      const request: PageRequest = { limit: PAGE_SIZE, after };
      const page: Page = await (after ? this.laterPages.run('all', () => read(request)) : read(request));
      for (const game of page.games.filter(({ settings }) => settings.opponent === 'online')) {
        this.tell(game);
        await this.follower.drained();
      }
      if (!(after = page.next)) return;
    }
  }
}

/** Returns whether it is news. A map keeps its order of insertion, so the first entry is the longest untouched. */
function note(told: Told, id: string, version: number, isOver: boolean): boolean {
  if (version <= (told.get(id)?.version ?? 0)) return false;
  told.delete(id);
  told.set(id, { version, isOver });
  const [oldest] = told.keys();
  if (told.size > MOST_REMEMBERED) told.delete(oldest);
  return true;
}

function unfinishedIn(told: Told): string[] {
  return [...told].filter(([, { isOver }]) => !isOver).map(([id]) => id);
}
