import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { InvalidRecord, lineAt } from '../../formats/record.js';

/* SGF's syntax depends on its encoding: in Shift JIS, GBK and Big5, half of a character can look like `\` or `]`. */

/** Windows programs name an encoding by its number, which the Encoding Standard does not list. */
const CODE_PAGE = /^(?:cp|ms|windows)?-?(\d+)$/i;
const CODE_PAGES = new Map(Object.entries({ 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5' }));

/** Where a game starts. Files that are joined into one keep their encodings, so each game has its own. */
const GAME_START = /(?=\(\s*;\s*(?:GM|FF|CA|SZ|AP|ST|P[BWC]|[BW]R|R[UEO]|G[NC]|EV|DT|SO|US|KM|TM)\s*\[)/;
/** Half of a character before `\]`, or a character outside ASCII that runs on into a property or the game's end. */
const RUNS_ON = /\ufffd\\+\]|[\x80-\uffff](?:\\+\])?[;()\s]*(?:[A-Z][A-Za-z]*\s*\[[^[\]\\]*\]|\)\s*$)/;
const MOST_GAMES = 10_000;
const UNCLEAR = 'has no clear end; correct it, name its encoding in CA, such as CA[GBK], or save the file as UTF-8';

/** The text of an SGF file, with each game decoded as its `CA` says. */
export function decodeSgf(bytes: Uint8Array, text: string): string {
  if (getBOMEncoding(bytes)?.startsWith('utf-16') || (isUtf8(bytes) && !text.includes('\x1b'))) return text;
  const games = Buffer.from(bytes).toString('latin1').split(GAME_START);
  if (games.length > MOST_GAMES) throw new InvalidRecord(`The record has over ${MOST_GAMES} games; save it as UTF-8.`);
  let decoded = '';
  for (const game of games) {
    const [own, declared] = [Buffer.from(game, 'latin1'), encodingOf(game)];
    // A record that is pasted or saved as Unicode keeps its old `CA`. ISO-2022-JP has 7 bits, so it passes for UTF-8.
    const isUnicode = isUtf8(own) && declared !== 'iso-2022-jp';
    const part = legacyHookDecode(own, isUnicode ? 'utf-8' : declared);
    const doubt = isUnicode ? -1 : part.search(RUNS_ON);
    if (doubt >= 0) throw new InvalidRecord(`${lineAt(decoded + part, decoded.length + doubt)} ${UNCLEAR}.`);
    decoded += part;
  }
  return decoded;
}

/** The encoding that `CA` names, or UTF-8 if that is missing, unknown or cannot be true. */
function encodingOf(game: string): string {
  const label = /CA\s*\[\s*([\w-]+)\s*\]/.exec(game)?.[1] ?? '';
  const encoding = normalizeEncoding(CODE_PAGES.get(label.replace(CODE_PAGE, '$1')) ?? label);
  return encoding === null || encoding === 'replacement' || encoding.startsWith('utf-16') ? 'utf-8' : encoding;
}
