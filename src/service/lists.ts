import type { VariantName } from '../rules/variants.js';
import type { Ledger } from './ledger.js';
import type { Player } from './model.js';
import { cursorAfter, DEFAULT_LIMIT, pageRequest, readCursor, writeCursor, type Paging } from './paging.js';
import type { GameFilter, LobbyFilter, Page, Store } from './store.js';
import { summaryOf, viewOfRating } from './view.js';

const LOBBY_MS = 60 * 60 * 1000;

/** The rank, the id and the rating of the last player on the page before. */
const LEADERBOARD_CURSOR = /^(\d{1,9}) (\w{23}) (-?\d{1,9}(?:\.\d{1,25})?)$/;

/** Lists of games, newest first, and of players, best first. */
export class Lists {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  async gamesOf(player: Player, filter: GameFilter, paging: Paging) {
    const page = pageRequest(paging);
    await this.ledger.settleClocksOf(player.id);
    return listOf(await this.store.gamesOf(player.id, filter, page));
  }

  async lobby(filter: LobbyFilter, paging: Paging) {
    return listOf(await this.store.lobby(this.store.now() - LOBBY_MS, pageRequest(paging), filter));
  }

  async challenges(player: Player, paging: Paging) {
    return listOf(await this.store.challengesTo(player.id, pageRequest(paging)));
  }

  async gamesInTournament(id: string, paging: Paging) {
    return listOf(await this.store.gamesInTournament(id, pageRequest(paging)));
  }

  /** The cursor carries the rank along, since counting everyone ahead would cost more with each page. */
  async leaderboard(variant: VariantName, { limit = DEFAULT_LIMIT, cursor }: Paging) {
    const [rank, playerId, rating] = cursor === undefined ? ['0'] : readCursor(cursor, LEADERBOARD_CURSOR);
    const after = cursor === undefined ? null : { playerId, rating: Number(rating) };
    const rows = await this.store.leaderboard(variant, limit + 1, after);
    const items = rows.slice(0, limit).map((row, index) => ({
      rank: Number(rank) + index + 1,
      player: { id: row.playerId, name: row.name },
      ...viewOfRating(row),
    }));
    const last = rows.length > limit ? rows[limit - 1] : null;
    return { items, nextCursor: last && writeCursor(`${Number(rank) + limit} ${last.playerId} ${last.rating}`) };
  }
}

function listOf({ games, next }: Page) {
  return { items: games.map(summaryOf), nextCursor: cursorAfter(next) };
}
