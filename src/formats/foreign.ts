import { InvalidRecord } from './record.js';

/* Detects unsupported file types, since naming the type helps more than "Move 1 must be ...". */

const SAVE_AS_SGF = 'open it in its program, and save or copy the game as SGF or as moves such as h8i9g7';
const PICTURE = 'a picture, from which no moves can be read; send the game as SGF or as moves such as h8i9g7';

/** Magic numbers, matched against the first bytes read as one character each. */
/* eslint-disable no-control-regex */
const SIGNATURES: [RegExp, string][] = [
  [/^\xffRenLib/, `a RenLib library, which is not read; ${SAVE_AS_SGF}`],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|\0.{3}ftyp(hei|avi|mif))/s, PICTURE],
  [/^(PK\x03\x04|\x1f\x8b|Rar!|7z\xbc\xaf)/, 'an archive; unpack it, and send a record from it'],
  [/^%PDF-/, 'a PDF document, which is not read; send the game as SGF or as moves such as h8i9g7'],
];
/* eslint-enable no-control-regex */

/** Each pattern is for the start of a text that begins with `<`. The first that matches counts. */
const MARKUP: [RegExp, string][] = [
  [/<(!doctype\s+)?html/i, 'a web page; copy the moves from it, or download its record'],
  [/<svg/i, PICTURE],
  [/^<(\?xml|!doctype|database|games?\b)/i, "XML, such as RenjuNet's, which is not read; copy a game's moves from it"],
];

const LONGEST_START = 500;
const CELLS_OF_BINARY_POS = 15 * 15;

/** Throws if the file's start shows an unsupported format. */
export function refuseForeign(text: string, bytes: Uint8Array): void {
  const firstBytes = String.fromCharCode(...bytes.subarray(0, LONGEST_START));
  const start = text.trimStart().slice(0, LONGEST_START);
  const found =
    SIGNATURES.find(([pattern]) => pattern.test(firstBytes)) ??
    MARKUP.find(([pattern]) => start.startsWith('<') && pattern.test(start));
  if (found) throw new InvalidRecord(`The record is ${found[1]}.`);
}

/** Throws if a file looks binary. Call it only after parsing fails, since a valid record could look the same. */
export function refuseBinary(bytes: Uint8Array): void {
  if (isBinaryPos(bytes))
    throw new InvalidRecord(`The record is a binary .pos file, which is not read; ${SAVE_AS_SGF}.`);
  const isUtf16 = bytes[0] + bytes[1] === 0xfe + 0xff;
  if (!isUtf16 && bytes.subarray(0, LONGEST_START).includes(0)) {
    throw new InvalidRecord('The record is a binary file, or UTF-16 without a byte-order mark; save it as UTF-8 text.');
  }
}

/** A binary .pos file is the number of moves, then a byte for each move's cell. */
function isBinaryPos(bytes: Uint8Array): boolean {
  const cells = bytes.subarray(1);
  if (bytes[0] !== cells.length) return false;
  const looksLikeMoves = /^[\s -~]*$/.test(String.fromCharCode(...bytes)) && /\d/.test(String.fromCharCode(...cells));
  return !looksLikeMoves && new Set(cells).size === cells.length && cells.every((cell) => cell < CELLS_OF_BINARY_POS);
}
