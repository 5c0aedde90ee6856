import type { Ledger } from './ledger.js';
import { fieldError, invalidRequest } from './refusal.js';
import type { Bookmark, GameFilter, Page, PageRequest, Player, Store } from './store.js';
import { summaryOf } from './view.js';

const DEFAULT_LIMIT = 20;
const LOBBY_MS = 60 * 60 * 1000;

export interface Paging {
  limit?: number;
  cursor?: string;
}

/** Lists of games, newest first. A cursor names a place, not a count, so pages do not shift as games come. */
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

  async lobby(paging: Paging) {
    return listOf(await this.store.lobby(this.store.now() - LOBBY_MS, pageRequest(paging)));
  }
}

function pageRequest({ limit = DEFAULT_LIMIT, cursor }: Paging): PageRequest {
  return { limit, after: cursor === undefined ? null : readCursor(cursor) };
}

function listOf({ games, next }: Page) {
  const nextCursor = next && Buffer.from(`${next.createdAt}.${next.sequence}`).toString('base64url');
  return { items: games.map(summaryOf), nextCursor };
}

function readCursor(cursor: string): Bookmark {
  const match = /^(\d{1,15})\.(\d{1,15})$/.exec(Buffer.from(cursor, 'base64url').toString());
  if (!match) throw invalidRequest(fieldError('cursor', 'must be the nextCursor of an earlier page, or left out'));
  return { createdAt: Number(match[1]), sequence: Number(match[2]) };
}
