import { createHash, randomFillSync } from 'node:crypto';

/** No punctuation, so that an id is one word to a shell, a URL and a double click. */
const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
/** 22 such characters carry 130 bits. */
const ID_LENGTH = 22;
const ID_PATTERN = /^[0-9A-Za-z]{22}$/;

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

export function newId(): string {
  return randomText(ID_LENGTH);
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
