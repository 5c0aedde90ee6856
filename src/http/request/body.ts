import { isAscii } from 'node:buffer';
import type { Request } from 'express';
import { HttpProblem } from '../problems.js';

const FORM_FIELD = /^[\w%.[\]-]+=/;

/** The body's text, or undefined if it is blank. A byte-order mark picks the encoding and is dropped. */
function decode(bytes: Buffer, { fatal }: { fatal: boolean }): string | undefined {
  const utf16 =
    bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : bytes[0] === 0xfe && bytes[1] === 0xff && 'utf-16be';
  const text = isAscii(bytes) ? bytes.toString() : new TextDecoder(utf16 || 'utf-8', { fatal }).decode(bytes);
  return text.trim() === '' ? undefined : text;
}

/** Bytes that are not UTF-8 are let through: in a game record they are only the players' names. */
export function readText(request: Request): string | undefined {
  return Buffer.isBuffer(request.body) ? decode(request.body, { fatal: false }) : undefined;
}

/** The body as JSON whatever its `Content-Type` says, or as form fields, which are still all text. */
export function readFields(request: Request): unknown {
  if (!Buffer.isBuffer(request.body)) return undefined;
  let text: string | undefined;
  try {
    text = decode(request.body, { fatal: true });
  } catch {
    throw new HttpProblem('malformed-request', 'The body is not valid UTF-8; send it in that encoding.');
  }
  if (text === undefined) return undefined;

  const type = request.headers['content-type'] ?? '';
  if (FORM_FIELD.test(text) && !/json/i.test(type)) return readForm(text.trimEnd());
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = /^multipart/i.test(type)
      ? 'is multipart form data'
      : `is not valid JSON (${(error as Error).message})`;
    throw new HttpProblem(
      'malformed-request',
      `The body ${cause}; send JSON such as {"row":2,"col":2}, or form fields such as row=2&col=2.`,
    );
  }
}

function readForm(text: string): URLSearchParams {
  try {
    // URLSearchParams would silently replace escapes that are not UTF-8.
    decodeURIComponent(text.replace(/%(?![0-9a-f]{2})/gi, ''));
  } catch {
    throw new HttpProblem('malformed-request', 'A form field is not valid UTF-8; send it in that encoding.');
  }
  return new URLSearchParams(text);
}
