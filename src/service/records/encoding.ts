import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { InvalidRecord, lineAt } from '../../formats/record.js';

/* SGF's syntax depends on its encoding: in Shift JIS, GBK and Big5, half of a character can look like `\` or `]`. */

/** An uploaded record: its raw bytes, and the same decoded as Unicode. */
export interface RecordFile {
  bytes: Uint8Array;
  text: string;
}

/** Windows programs name an encoding by its number, which the Encoding Standard does not list. */
const CODE_PAGE = /^(?:cp|ms|windows)?-?(\d+)$/i;
const CODE_PAGES = new Map(Object.entries({ 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5' }));

/** The text of an SGF file, decoded as its `CA` says. */
export function decodeSgf({ bytes, text }: RecordFile): string {
  const encoding = encodingOf(text);
  // A record that is pasted or saved as Unicode keeps its old `CA`. ISO-2022-JP has 7 bits, so it passes for UTF-8.
  const isUnicode = getBOMEncoding(bytes)?.startsWith('utf-16') || (isUtf8(bytes) && encoding !== 'iso-2022-jp');
  if (isUnicode) return text;
  if (encoding !== null && encoding !== 'utf-8') return legacyHookDecode(bytes, encoding);

  // In a file that says UTF-8, only the bytes that are not UTF-8 are in doubt.
  const ambiguous = text.search(encoding === 'utf-8' ? /\ufffd\\+\]/ : /[\x80-\uffff]\\+\]/);
  if (ambiguous < 0) return text;
  throw new InvalidRecord(
    `${lineAt(text, ambiguous)} is not UTF-8, so its "\\" may be half of a character; ` +
      'name the encoding in CA, such as CA[Shift_JIS], or save the file as UTF-8.',
  );
}

/** The encoding that `CA` names. Null if it is unknown or cannot be true, or if a collection's games disagree. */
function encodingOf(text: string): string | null {
  const labels = new Set(Array.from(text.matchAll(/CA\s*\[\s*([\w-]+)\s*\]/g), ([, label]) => label));
  const encodings = [...labels].map((label) =>
    normalizeEncoding(CODE_PAGES.get(label.replace(CODE_PAGE, '$1')) ?? label),
  );
  const encoding = new Set(encodings).size === 1 ? encodings[0] : null;
  return encoding === 'replacement' || encoding?.startsWith('utf-16') ? null : encoding;
}
