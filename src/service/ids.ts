import { createHash, randomFillSync } from 'node:crypto';

/** No punctuation, so that an id is one word to a shell, a URL and a double click. */
const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
/** 21 such characters carry 125 bits. */
const RANDOM_LENGTH = 21;
const ID_PATTERN = /^[0-9A-Za-z]{23}$/;
const PREFIX_TICK_MS = 50;

/** Asking the system for random bytes costs the same for a few as for many. */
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
 * The first two characters follow the clock, so the games of one commit lie together in the database's
 * index. Wholly random ids would each have a page of it written out.
 */
export function newId(): string {
  const tick = Math.floor(Date.now() / PREFIX_TICK_MS);
  const { length } = ALPHABET;
  return ALPHABET[Math.floor(tick / length) % length] + ALPHABET[tick % length] + randomText(RANDOM_LENGTH);
}

/** Other text need not be looked up, and some of it, such as a NUL, would upset a database. */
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
