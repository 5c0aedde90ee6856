const SIDE = 26;

/** Rules under which the cells can all be filled without a win. */
export const WIDE_RULES = { rows: SIDE, cols: SIDE, winLength: SIDE };

/** Each pair of rows is filled the other way round, so that no column belongs to one side. */
export function pointOf(move) {
  const [row, col] = [Math.floor(move / SIDE), move % SIDE];
  return { row: row + 1, col: row % 4 < 2 ? col + 1 : SIDE - col };
}

export function gameOfLength(length) {
  return { opponent: 'local', rules: WIDE_RULES, moves: Array.from({ length }, (_, move) => pointOf(move)) };
}
