import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findMoveOrder } from '../../src/formats/move-order.js';
import { legalMoves, play, playAll, startPosition } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { read, refusalOf } from './support.js';

/** The moves as SGF's points. */
const pointsIn = (text) =>
  read(text)
    .moves.map(([row, col]) => String.fromCharCode(96 + col, 96 + row))
    .join(' ');

test.each([
  ['(;AB[aa][bb]AW[cc]PL[W])', 'aa cc bb'],
  ['(;AW[cc]AB[aa][bb];W[dd];B[ee])', 'aa cc bb dd ee'],
  ['(;AB[aa:bb]AW[fc:cc]PL[1])', 'aa cc ba dc ab ec bb fc'],
  ['(;AB[aa][bb][cc];AW[bb]AE[cc];B[cc])', 'aa bb cc'],
  ['(;B[aa];W[bb];AE[aa]AB[cc];B[aa])', 'cc bb aa'],
  ['(;PL[B];B[aa];AW[bb]AB[cc])', 'aa bb cc'],
  ['(;AB[]AW[];B[aa])', 'aa'],
  ['(;RU[Vanishing]AB[aa]AW[bb];B[cc])', 'aa bb cc'],
])('%s opens as %s', (text, points) => {
  expect(pointsIn(text)).toBe(points);
});

const SCATTERED = '[ao][co][eo][go][io]';

test.each([
  ['a double three', `RU[Renju]AB[fh][gh][hf][hg][hh]AW[ao][co][eo][go]`, 'C'],
  ['an overline that passes no five', `RU[Standard]AB[aa:fa]AW${SCATTERED}`, 'C'],
  ['a five that was blocked first', `RU[Caro]AB[ba:fa][hh]AW[ao][co][eo][aa][ga]`, 'C'],
  ['a five that is also an overline', `RU[Renju]AB[aa:fa][cb:ce]AW${SCATTERED}[km:nm]`, '*'],
  ['a five, as the last move', `AB[aa:ea][hh]AW${SCATTERED}`, '*'],
])('an order is found for %s', (_, setup, onBoard) => {
  expect(read(`(;${setup})`)).toMatchObject({ onBoard, ending: null });
});

test.each([
  ['AB[aa][bb]', '2 black and 0 white stones'],
  ['AW[aa]', '0 black and 1 white stones'],
  ['AB[aa]AW[bb]PL[W]', 'white cannot be the side to move'],
  ['AB[aa];B[bb]', 'black cannot be the side to move'],
  [`AB[aa:ea]AW${SCATTERED}`, 'no order of legal moves'],
  ['RU[Vanishing]AB[aa][ba][cb][ac]AW[ca][ab][bb]', 'no order of legal moves'],
  [`RU[Renju]AB[aa:fa]AW${SCATTERED}`, 'no order of legal moves'],
  // Any last stone of the square is a foul. Without the search's bound, the others would be tried in every order.
  [
    'RU[Renju]AB[gg:ii][aa:da][fa:ia][ka:na][ac:ad][oc:od]AW[al:dm][ao:do][ll:om][lo:oo][ho]',
    'no order of legal moves',
  ],
])('%s is refused, and sent to analysis', (setup, cause) => {
  expect(refusalOf(`(;${setup})`)).toMatch(new RegExp(`^Line 1 .*${cause}.* POST /v1/analysis as board\\.$`));
});

test.each([
  ['AB[h8]', /must give points/],
  ['AB[aa:bb:cc]', /must give points/],
  ['SZ[9]AB[jj]', /off the board/],
  ['AB[aa]PL[X]', /PL\[B] or PL\[W]/],
  ['B[aa];W[aa];AB[bb]', /occupied/],
  ['B[aa];B[bb];W[cc];W[dd];AB[]', /out of turn/],
  ['B[aa];W[];AW[bb]', /pass/],
  ['AB[aa];W[aa]', /^Move 2 .* occupied/],
])('%s is refused', (setup, message) => {
  expect(refusalOf(`(;${setup})`)).toMatch(message);
});

test.each(['gomoku', 'standard', 'renju', 'caro'])('any board of a %s game is reached again', (variant) => {
  const start = startPosition(rulesOf(variant, { rows: 9, cols: 9 }), '#');
  const property = fc.property(fc.array(fc.nat(), { maxLength: 81, size: 'max' }), (choices) => {
    let position = start;
    for (const choice of choices) {
      const legal = legalMoves(position);
      if (legal.length > 0) position = play(position, legal[choice % legal.length]);
    }
    const stonesOf = (mark) => position.board.flatMap((each, cell) => (each === mark ? [cell] : []));
    const inReadingOrder = position.moves.map(({ mark }, index) => stonesOf(mark)[index >> 1]);
    expect(playAll(start, findMoveOrder(start.rules, '#', inReadingOrder)).board).toEqual(position.board);
  });
  fc.assert(property, { seed: 14, numRuns: 100 });
});
