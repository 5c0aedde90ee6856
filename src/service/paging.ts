import { fieldError, invalidRequest } from './refusal.js';

/* Keyset pagination: a cursor holds the last item's sort key, so pages do not shift when items are added. */

export const DEFAULT_LIMIT = 20;

export interface Paging {
  limit?: number;
  cursor?: string;
}

/** The sort key of the last item on a page. Lists are newest first. */
export interface PageKey {
  createdAt: number;
  sequence: number;
}

export interface PageRequest {
  limit: number;
  after: PageKey | null;
}

export interface Page<Item> {
  items: Item[];
  next: PageKey | null;
}

export function pageRequest({ limit = DEFAULT_LIMIT, cursor }: Paging): PageRequest {
  if (cursor === undefined) return { limit, after: null };
  const [createdAt, sequence] = readCursor(cursor, /^(\d{1,15})\.(\d{1,15})$/).map(Number);
  return { limit, after: { createdAt, sequence } };
}

export function cursorAfter(last: PageKey | null): string | null {
  return last && writeCursor(`${last.createdAt}.${last.sequence}`);
}

export function writeCursor(text: string): string {
  return Buffer.from(text).toString('base64url');
}

/** Decodes a cursor, and returns the capture groups of `pattern`. */
export function readCursor(cursor: string, pattern: RegExp): string[] {
  const match = pattern.exec(Buffer.from(cursor, 'base64url').toString());
  if (!match) throw invalidRequest(fieldError('cursor', 'must be the nextCursor of an earlier page, or left out'));
  return match.slice(1);
}
