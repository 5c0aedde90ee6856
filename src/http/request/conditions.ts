import type { Request } from 'express';
import type { GameState } from '../../game/game.js';
import { Refusal } from '../../service/refusal.js';

/*
 * The conditional headers of RFC 9110, section 13. A game's entity tag is its version. It has no modification
 * date, so the headers that compare dates are ignored, as that section asks.
 */

/** Matches each member of a comma-separated header, allowing commas inside quotes. */
const MEMBER = /(?:"[^"]*"|[^,])+/g;
/**
 * Tags are compared as text, so `"03"` is not `"3"`. Two things go beyond the RFC: a weak tag also counts in
 * `If-Match`, since a proxy that compresses weakens ours, and the quotes that a shell swallows may be missing.
 */
const VERSION_TAG = /^(?:W\/)?("?)([1-9]\d{0,14})\1$/;

/** The versions that an `If-Match` or `If-None-Match` header names; null for `*`, which is any. */
export function versionsIn(header: string): number[] | null {
  if (header.trim() === '*') return null;
  return (header.match(MEMBER) ?? []).flatMap((tag) => VERSION_TAG.exec(tag.trim())?.[2] ?? []).map(Number);
}

/** Whether `If-None-Match` names this version. A read is then answered with 304, and a change is refused. */
export function isExcluded({ headers }: Request, version: number): boolean {
  const header = headers['if-none-match'];
  return header !== undefined && (versionsIn(header)?.includes(version) ?? true);
}

/** Evaluates a read's `If-Match` and `If-None-Match`, and returns whether the client already has this version. */
export function isCached(request: Request, version: number): boolean {
  const header = request.headers['if-match'];
  if (header !== undefined && versionsIn(header)?.includes(version) === false) {
    throw new Refusal(
      'version-mismatch',
      `The game is now at version ${version}, which If-Match does not name; leave the header out to read it.`,
    );
  }
  return isExcluded(request, version);
}

/** A finished game gains no more versions, but its players can still be renamed or deleted. */
export function isCacheable({ status, host }: GameState): boolean {
  return status === 'C' || host === null;
}
