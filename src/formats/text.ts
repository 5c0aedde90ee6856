/** `grid` draws lines between the cells, `boxed` draws `*` as x and `#` as o, and `numbered` labels rows and columns. */
export type TextStyle = 'grid' | 'boxed' | 'numbered';

const LARGEST_GRID = 4;
const BOXED_MARKS: Record<string, string> = { '*': 'x', '#': 'o', '.': ' ' };

/** Draws a board that is given as a string of `*`, `#` and `.` for each row. */
export function rowsAsText(board: readonly string[], origin: number, style?: TextStyle): string {
  const rows = board.map((row) => Array.from(row));
  const isSmall = rows.length <= LARGEST_GRID && rows[0].length <= LARGEST_GRID;
  const draw = { grid, boxed, numbered }[style ?? (isSmall ? 'grid' : 'numbered')];
  return `${draw(rows, origin).join('\n')}\n`;
}

function grid(rows: string[][]): string[] {
  const rule = rows[0].map(() => '---').join('|');
  return rows.flatMap((row) => [rule, row.map((cell) => ` ${cell.replace('.', ' ')} `).join('|')]).slice(1);
}

function boxed(rows: string[][]): string[] {
  const rule = `${'+---'.repeat(rows[0].length)}+`;
  return [rule, ...rows.flatMap((row) => [`| ${row.map((cell) => BOXED_MARKS[cell]).join(' | ')} |`, rule])];
}

function numbered(rows: string[][], origin: number): string[] {
  const widthFor = (count: number) => String(count - 1 + origin).length;
  const line = (label: string, cells: string[]) =>
    [label.padStart(widthFor(rows.length)), ...cells.map((cell) => cell.padStart(widthFor(cells.length)))].join(' ');
  const columnLabels = rows[0].map((_, col) => String(col + origin));
  return [line('', columnLabels), ...rows.map((row, index) => line(String(index + origin), row))];
}
