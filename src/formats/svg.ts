import { pointOf, type CellIndex } from '../rules/board.js';
import { markDueToVanish, type Position } from '../rules/position.js';
import type { Mark, Rules } from '../rules/rules.js';

/** A cell's size, in SVG units. */
const CELL = 40;
const MARGIN = 4;
const RADIUS = 11;
/** The room for coordinates, above the board and to its left. */
const GUTTER = 22;
const COLOURS = { '*': '#d1342f', '#': '#1f63d6', paper: '#fffdf8', grid: '#c9c3b6', last: '#fbe9b0', line: '#23211d' };
const DISC_RADIUS = 16;
const DISC_COLOURS = {
  frame: '#2456b3',
  '*': { fill: '#d1342f', sign: '#fffdf8' },
  '#': { fill: '#f6c62d', sign: '#5c4300' },
};

/** The strokes of the digits 0 to 9, each about 6 wide and 10 high around its centre. */
const DIGITS = [
  'M-3-2a3 3 0 0 1 6 0v4a3 3 0 0 1-6 0z',
  'M-2-3l2.5-2v10',
  'M-3-2.5a3 2.6 0 1 1 5.2 1.8L-3 5h6',
  'M-2.6-3.4A2.7 2.4 0 1 1 0-.3a3 2.65 0 1 1-2.9 3.4',
  'M3.4 2.4h-6.8L1.6-5v10',
  'M2.6-5H-2l-.5 4.4A3.2 3.1 0 1 1-2.8 4',
  'M1.5-5Q-3-3-3 2a3 3 0 1 0 0-.1',
  'M-3-5h6l-4 10',
  'M0-.4a2.6 2.3 0 1 1 .1 0a3 2.7 0 1 1-.1 0',
  'M-1.5 5Q3 3 3-2a3 3 0 1 0 0 .1',
];
const DIGIT_SPACING = 8.5;

interface Coordinates {
  origin: number;
  /** Draws the numbers as strokes, for a renderer on a machine that may have no fonts. */
  withoutFont?: boolean;
}

/**
 * Red crosses and blue circles, with the last move tinted, a mark about to vanish faded, and the winning line.
 * With gravity they are discs in a frame. With `coordinates`, the rows and columns are numbered from its `origin`.
 */
export function boardAsSvg(position: Position, coordinates?: Coordinates): string {
  const { rules, moves, result } = position;
  const [width, height] = [rules.cols * CELL, rules.rows * CELL];
  const edge = coordinates ? -MARGIN - GUTTER : -MARGIN;
  const [outerWidth, outerHeight] = [width + MARGIN - edge, height + MARGIN - edge];
  const scale = Math.max(1, 6 / Math.max(rules.rows, rules.cols));

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${Math.round(outerWidth * scale)}" height="${Math.round(outerHeight * scale)}" viewBox="${edge} ${edge} ${outerWidth} ${outerHeight}" fill="none" stroke-linecap="round">`,
    `<title>A ${rules.rows} x ${rules.cols} board after ${moves.length} ${moves.length === 1 ? 'move' : 'moves'}</title>`,
    `<rect x="${edge}" y="${edge}" width="${outerWidth}" height="${outerHeight}" rx="${MARGIN}" fill="${COLOURS.paper}"/>`,
    ...(rules.gravity ? discsInFrame(position) : marksOnGrid(position)),
    ...(coordinates ? [labels(rules, coordinates)] : []),
    ...(result?.line ? [winningLine(rules, result.line.cells)] : []),
    '</svg>\n',
  ].join('\n');
}

function marksOnGrid(position: Position): string[] {
  const { rules, board, moves, result } = position;
  const fading = result ? [] : [markDueToVanish(position, '*'), markDueToVanish(position, '#')];
  return [
    ...moves.slice(-1).map(({ cell }) => lastMove(rules, cell)),
    gridLines(rules),
    ...board.flatMap((mark, cell) => (mark ? [markAt(rules, cell, mark, fading.includes(cell))] : [])),
  ];
}

/** Each disc bears its side's sign, so that the two differ by more than colour. The last has a light rim. */
function discsInFrame({ rules, board, moves }: Position): string[] {
  const holes = board.map((mark, cell) => {
    const { x, y } = centreOf(rules, cell);
    const disc = `cx="${x}" cy="${y}" r="${DISC_RADIUS}"`;
    if (!mark) return `<circle ${disc} fill="${COLOURS.paper}"/>`;
    const { fill, sign } = DISC_COLOURS[mark];
    const rim = cell === moves.at(-1)?.cell ? ` class="last-move" stroke="${COLOURS.paper}" stroke-width="3"` : '';
    return `<circle ${disc} fill="${fill}"${rim}/>${signAt(x, y, mark, RADIUS / 2, `stroke="${sign}" stroke-width="2.5"`)}`;
  });
  return [
    `<rect width="${rules.cols * CELL}" height="${rules.rows * CELL}" rx="8" fill="${DISC_COLOURS.frame}"/>`,
    ...holes,
  ];
}

function centreOf(rules: Rules, cell: CellIndex): { x: number; y: number } {
  const { row, col } = pointOf(rules, cell);
  return { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL };
}

function gridLines({ rows, cols }: Rules): string {
  const across = Array.from({ length: rows + 1 }, (_, row) => `M0 ${row * CELL}h${cols * CELL}`);
  const down = Array.from({ length: cols + 1 }, (_, col) => `M${col * CELL} 0v${rows * CELL}`);
  return `<path d="${[...across, ...down].join('')}" stroke="${COLOURS.grid}"/>`;
}

function labels({ rows, cols }: Rules, { origin, withoutFont }: Coordinates): string {
  const gutter = -(MARGIN + GUTTER) / 2;
  const label = withoutFont ? strokedNumber : textNumber;
  const above = Array.from({ length: cols }, (_, col) => label((col + 0.5) * CELL, gutter, col + origin));
  const beside = Array.from({ length: rows }, (_, row) => label(gutter, (row + 0.5) * CELL, row + origin));
  const pen = withoutFont
    ? `stroke="${COLOURS.line}" stroke-width="1.4" stroke-linejoin="round"`
    : `fill="${COLOURS.line}" font-family="sans-serif" font-size="15" text-anchor="middle"`;
  return `<g class="coordinates" ${pen}>${[...above, ...beside].join('')}</g>`;
}

function textNumber(x: number, y: number, number: number): string {
  // Not every renderer knows dominant-baseline, so dy centres the digits.
  return `<text x="${x}" y="${y}" dy="0.35em">${number}</text>`;
}

function strokedNumber(x: number, y: number, number: number): string {
  const digits = Array.from(String(number), Number);
  const centreOf = (index: number) => x + (index - (digits.length - 1) / 2) * DIGIT_SPACING;
  return digits
    .map((digit, index) => `<path transform="translate(${centreOf(index)} ${y})" d="${DIGITS[digit]}"/>`)
    .join('');
}

function lastMove(rules: Rules, cell: CellIndex): string {
  const { x, y } = centreOf(rules, cell);
  return `<rect class="last-move" x="${x - CELL / 2}" y="${y - CELL / 2}" width="${CELL}" height="${CELL}" fill="${COLOURS.last}"/>`;
}

function markAt(rules: Rules, cell: CellIndex, mark: Mark, isFading: boolean): string {
  const { x, y } = centreOf(rules, cell);
  const pen = `stroke="${COLOURS[mark]}" stroke-width="4"${isFading ? ' opacity="0.35"' : ''}`;
  return signAt(x, y, mark, RADIUS, pen);
}

function signAt(x: number, y: number, mark: Mark, radius: number, pen: string): string {
  if (mark === '#') return `<circle class="circle" cx="${x}" cy="${y}" r="${radius}" ${pen}/>`;
  const side = 2 * radius;
  return `<path class="cross" d="M${x - radius} ${y - radius}l${side} ${side}m0 ${-side}l${-side} ${side}" ${pen}/>`;
}

function winningLine(rules: Rules, cells: CellIndex[]): string {
  const [from, to] = [centreOf(rules, cells[0]), centreOf(rules, cells[cells.length - 1])];
  return `<line class="winning-line" x1="${from.x}" y1="${from.y}" x2="${to.x}" y2="${to.y}" stroke="${COLOURS.line}" stroke-width="3" opacity="0.75"/>`;
}
