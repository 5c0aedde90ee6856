import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import type { Request } from 'express';
import { HttpProblem } from '../problems.js';

const FORM_FIELD = /^[\w%.[\]-]+=/;
/** Bounds the cost of parsing a form, which is slower than parsing JSON. */
const MOST_FORM_FIELDS = 1000;

/** Stands for the body of a request that has none. Its query may give the fields instead. */
export class NoBody {
  constructor(readonly query: string) {}
}

/** The query as it was sent, without its question mark. */
export function queryOf({ url }: Request): string {
  const start = url.indexOf('?');
  return start < 0 ? '' : url.slice(start + 1).split('#')[0];
}

/** The body's text, or undefined if it is blank. A byte-order mark picks the encoding and is dropped. */
function decode(bytes: Buffer, { fatal }: { fatal: boolean }): string | undefined {
  const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal }).decode(bytes);
  return text.trim() === '' ? undefined : text;
}

const bytesOfText = new WeakMap<Request, Buffer>();

/**
 * Bytes that are not UTF-8 are let through: in a game record they are only names and comments.
 * A body of length 0 is text too, the record of a game with no moves.
 */
export function readText(request: Request): string | undefined {
  if (!Buffer.isBuffer(request.body)) return undefined;
  bytesOfText.set(request, request.body);
  return request.body.length === 0 ? '' : decode(request.body, { fatal: false });
}

/** The raw bytes of a text body, for a record that declares its own encoding. */
export function bytesOf(request: Request): Uint8Array {
  return bytesOfText.get(request) ?? new Uint8Array();
}

/** The body as JSON whatever its `Content-Type` says, or as form fields, which are still all text. */
export function readFields(request: Request): unknown {
  let text: string | undefined;
  try {
    if (Buffer.isBuffer(request.body)) text = decode(request.body, { fatal: true });
  } catch {
    throw new HttpProblem('malformed-request', 'The body is not valid UTF-8; send it in that encoding.');
  }
  if (text === undefined) return new NoBody(queryOf(request));

  const type = request.headers['content-type'] ?? '';
  if (FORM_FIELD.test(text) && !/json/i.test(type)) return readForm(text.trimEnd());
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = /^multipart/i.test(type)
      ? 'is multipart form data'
      : `is not valid JSON (${withoutExcerpt(error as Error)})`;
    throw new HttpProblem(
      'malformed-request',
      `The body ${cause}; send JSON such as {"row":2,"col":2}, or form fields such as row=2&col=2.`,
    );
  }
}

/** V8 quotes the text around a syntax error, and that may be a token or a key. */
function withoutExcerpt({ message }: Error): string {
  return message.replace(/(^|, )(\.{3})?".*is not valid JSON$/s, '') || 'unexpected text';
}

export function readForm(text: string): URLSearchParams {
  if (text.split('&', MOST_FORM_FIELDS + 1).length > MOST_FORM_FIELDS) {
    throw new HttpProblem('malformed-request', `The form has over ${MOST_FORM_FIELDS} fields; send it as JSON.`);
  }
  try {
    // URLSearchParams would silently replace escapes that are not UTF-8.
    decodeURIComponent(text.replace(/%(?![0-9a-f]{2})/gi, ''));
  } catch {
    throw new HttpProblem('malformed-request', 'A form field is not valid UTF-8; send it in that encoding.');
  }
  return new URLSearchParams(text);
}
