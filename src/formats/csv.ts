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

/** Marks text that a spreadsheet would turn into a number or a date, such as `007` or `1/2`. */
export function asText(text: string): string {
  return /^[\d\s.,:/%$()-]+(e[+-]?\d+)?$/i.test(text) && /\d/.test(text) ? `'${text}` : text;
}
