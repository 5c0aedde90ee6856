import { fieldError, invalidRequest } from './refusal.js';

/** Control characters, line breaks, broken surrogates, and the marks that reverse the text after them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}]/u;

/** Throws unless a player's or tournament's name is fit to show to others. */
export function checkName(name: string, longest: number): void {
  if (Array.from(name).length <= longest && VISIBLE.test(name) && !UNPRINTABLE.test(name)) return;
  throw invalidRequest(
    fieldError('name', `must be 1 to ${longest} characters, not all blank and with no control characters`),
  );
}

const MAX_TAG_LENGTH = 100;

/** A tag may be any text that both databases can store, which rules out NUL and broken surrogates. */
export function checkTag(tag: string | null): void {
  if (tag === null || (tag !== '' && Array.from(tag).length <= MAX_TAG_LENGTH && !/[\0\p{Cs}]/u.test(tag))) return;
  throw invalidRequest(fieldError('tag', `must be 1 to ${MAX_TAG_LENGTH} characters of valid Unicode, with no NUL`));
}
