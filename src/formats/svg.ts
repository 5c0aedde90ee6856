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

/**
 * Red crosses and blue circles, with the last move tinted, a mark about to vanish faded, and the winning line.
 * With `coordinates`, the rows and columns are numbered from its `origin`.
 */
export function boardAsSvg(position: Position, coordinates?: { origin: number }): string {
  const { rules, board, moves, result } = position;
  const [width, height] = [rules.cols * CELL, rules.rows * CELL];
  const edge = coordinates ? -MARGIN - GUTTER : -MARGIN;
  const [outerWidth, outerHeight] = [width + MARGIN - edge, height + MARGIN - edge];
  const scale = Math.max(1, 6 / Math.max(rules.rows, rules.cols));
  const fading = result ? [] : [markDueToVanish(position, '*'), markDueToVanish(position, '#')];
  const last = moves.at(-1);

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${Math.round(outerWidth * scale)}" height="${Math.round(outerHeight * scale)}" viewBox="${edge} ${edge} ${outerWidth} ${outerHeight}" fill="none" stroke-linecap="round">`,
    `<title>A ${rules.rows} x ${rules.cols} board after ${moves.length} ${moves.length === 1 ? 'move' : 'moves'}</title>`,
    `<rect x="${edge}" y="${edge}" width="${outerWidth}" height="${outerHeight}" rx="${MARGIN}" fill="${COLOURS.paper}"/>`,
    ...(last ? [lastMove(rules, last.cell)] : []),
    gridLines(rules),
    ...(coordinates ? [labels(rules, coordinates.origin)] : []),
    ...board.flatMap((mark, cell) => (mark ? [markAt(rules, cell, mark, fading.includes(cell))] : [])),
    ...(result?.line ? [winningLine(rules, result.line.cells)] : []),
    '</svg>\n',
  ].join('\n');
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

function labels({ rows, cols }: Rules, origin: number): string {
  const gutter = -(MARGIN + GUTTER) / 2;
  // Not every renderer knows dominant-baseline, so dy centres the digits.
  const label = (x: number, y: number, index: number) => `<text x="${x}" y="${y}" dy="0.35em">${index + origin}</text>`;
  const above = Array.from({ length: cols }, (_, col) => label((col + 0.5) * CELL, gutter, col));
  const beside = Array.from({ length: rows }, (_, row) => label(gutter, (row + 0.5) * CELL, row));
  const font = `fill="${COLOURS.line}" font-family="sans-serif" font-size="15" text-anchor="middle"`;
  return `<g class="coordinates" ${font}>${[...above, ...beside].join('')}</g>`;
}

function lastMove(rules: Rules, cell: CellIndex): string {
  const { x, y } = centreOf(rules, cell);
  return `<rect class="last-move" x="${x - CELL / 2}" y="${y - CELL / 2}" width="${CELL}" height="${CELL}" fill="${COLOURS.last}"/>`;
}

function markAt(rules: Rules, cell: CellIndex, mark: Mark, isFading: boolean): string {
  const { x, y } = centreOf(rules, cell);
  const pen = `stroke="${COLOURS[mark]}" stroke-width="4"${isFading ? ' opacity="0.35"' : ''}`;
  if (mark === '#') return `<circle class="circle" cx="${x}" cy="${y}" r="${RADIUS}" ${pen}/>`;
  const side = 2 * RADIUS;
  return `<path class="cross" d="M${x - RADIUS} ${y - RADIUS}l${side} ${side}m0 ${-side}l${-side} ${side}" ${pen}/>`;
}

function winningLine(rules: Rules, cells: CellIndex[]): string {
  const [from, to] = [centreOf(rules, cells[0]), centreOf(rules, cells[cells.length - 1])];
  return `<line class="winning-line" x1="${from.x}" y1="${from.y}" x2="${to.x}" y2="${to.y}" stroke="${COLOURS.line}" stroke-width="3" opacity="0.75"/>`;
}
