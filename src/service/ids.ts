import { createHash, randomFillSync } from 'node:crypto';

/** Ids have no punctuation, so that a shell, a URL and a double click all take one as a single word. */
const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
/** 21 random characters of base 62 carry 125 bits. */
const RANDOM_LENGTH = 21;
const ID_PATTERN = /^[0-9A-Za-z]{23}$/;
const PREFIX_TICK_MS = 50;

/** Random bytes are fetched in bulk, since a system call costs the same for a few as for many. */
const pool = Buffer.alloc(4096);
let used = pool.length;

function randomText(length: number): string {
  let text = '';
  while (text.length < length) {
    if (used === pool.length) {
      randomFillSync(pool);
      used = 0;
    }
    // Six bits give 64 values. Dropping the two spare ones keeps the characters equally likely.
    text += ALPHABET.charAt(pool[used++] & 63);
  }
  return text;
}

/**
 * An id starts with two characters of the time, so that games created together share a page of the database's
 * index. With wholly random ids, each insert would write a page of its own.
 */
export function newId(): string {
  const tick = Math.floor(Date.now() / PREFIX_TICK_MS);
  const { length } = ALPHABET;
  return ALPHABET[Math.floor(tick / length) % length] + ALPHABET[tick % length] + randomText(RANDOM_LENGTH);
}

/** Checked before a lookup: it saves a query, and PostgreSQL fails on text with a NUL character. */
export function couldBeId(text: string): boolean {
  return ID_PATTERN.test(text);
}

/** The prefix lets people and secret scanners tell a token from an id. */
export function newToken(): string {
  return `inarow_${randomText(40)}`;
}

/** Tokens are long and random, so a fast hash without a salt protects them. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}
