import { stringify } from 'csv-stringify/sync';

type Field = string | number | null;

/** Without a byte-order mark, Excel reads a file in the computer's own code page. */
export function writeCsvHeader(names: string[]): string {
  return stringify([names], { bom: true, record_delimiter: 'windows' });
}

/** Rows for a spreadsheet. Text that it would take for a formula begins with an apostrophe, which marks text. */
export function writeCsvRows(rows: Field[][]): string {
  return stringify(rows, { escape_formulas: true, quoted_match: /;/, record_delimiter: 'windows' });
}

const WORDS_IN_DATES =
  /\b(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|ember|ober)?|[ap]m$/gi;
const NUMBER = /^(?=.*\d)[\d\s.,:/%()\p{Sc}-]+(e[+-]?\d+)?$/iu;
const CONSTANT = /^(true|false|#n\/a|#\S+[!?])$/i;

/** Marks text that a spreadsheet in English would turn into a value, such as `007`, `Jan 5` or `TRUE`. */
export function asText(text: string): string {
  return NUMBER.test(text.replace(WORDS_IN_DATES, '')) || CONSTANT.test(text) ? `'${text}` : text;
}
