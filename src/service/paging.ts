import { fieldError, invalidRequest } from './refusal.js';
import type { Bookmark, PageRequest } from './store.js';

/* A cursor names a place, not a count, so pages do not shift as items come. */

export const DEFAULT_LIMIT = 20;

export interface Paging {
  limit?: number;
  cursor?: string;
}

export function pageRequest({ limit = DEFAULT_LIMIT, cursor }: Paging): PageRequest {
  if (cursor === undefined) return { limit, after: null };
  const [createdAt, sequence] = readCursor(cursor, /^(\d{1,15})\.(\d{1,15})$/).map(Number);
  return { limit, after: { createdAt, sequence } };
}

export function cursorAfter(last: Bookmark | null): string | null {
  return last && writeCursor(`${last.createdAt}.${last.sequence}`);
}

export function writeCursor(text: string): string {
  return Buffer.from(text).toString('base64url');
}

/** Gives the groups of the pattern. */
export function readCursor(cursor: string, pattern: RegExp): string[] {
  const match = pattern.exec(Buffer.from(cursor, 'base64url').toString());
  if (!match) throw invalidRequest(fieldError('cursor', 'must be the nextCursor of an earlier page, or left out'));
  return match.slice(1);
}
