/** A side, and the mark it places. `*` created the game; `#` is the computer or the other person. */
export type Mark = '*' | '#';

/**
 * When the oldest mark goes. `afterWinCheck`: it still counts, and stays if the move wins.
 * `beforeWinCheck`: it goes first, and the line must stand without it.
 */
export type Vanish = 'afterWinCheck' | 'beforeWinCheck';

/** `renju`: black, the side in `first`, wins only by exactly five, and may not make an overline, two fours or two threes. */
export type FoulRule = 'renju';

/** Everything that tells one game of marks in a row from another. */
export interface Rules {
  /** @isInt */
  rows: number;
  /** @isInt */
  cols: number;
  /**
   * How many marks in a row win.
   * @isInt
   */
  winLength: number;
  /** Whether a run longer than `winLength` wins too. */
  overlineWins: boolean;
  /**
   * The most marks a side keeps: one more makes its oldest vanish. Null if marks stay.
   * @isInt
   */
  maxMarks: number | null;
  vanish: Vanish | null;
  /** Whether a run wins although the other side has a mark at both of its ends. The board's edge is no block. */
  blockedWins: boolean;
  fouls: FoulRule | null;
  /**
   * Whether a mark falls to the lowest empty cell of its column. It is present only when true, as any later rule will
   * be, so a client can tell a game that it cannot play by a field that it does not know.
   */
  gravity?: boolean;
}

export const MIN_SIDE = 3;
/** Records name a column with one letter. */
export const MAX_SIDE = 26;
/** The range of each numeric rule. The spec takes its limits from here. */
export const RULE_RANGES = {
  rows: { minimum: MIN_SIDE, maximum: MAX_SIDE },
  cols: { minimum: MIN_SIDE, maximum: MAX_SIDE },
  winLength: { minimum: MIN_SIDE, maximum: MAX_SIDE },
  maxMarks: { minimum: MIN_SIDE, maximum: 100 },
};
/** A board with vanishing marks never fills, so such a game is drawn after this many moves. */
export const MOVE_LIMIT = 500;

export interface RulesFault {
  field: keyof Rules;
  detail: string;
}

export function other(mark: Mark): Mark {
  return mark === '*' ? '#' : '*';
}

export function cellCount(rules: Rules): number {
  return rules.rows * rules.cols;
}

export function areSameRules(a: Rules, b: Rules): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof Rules)[]).every((field) => a[field] === b[field]);
}

/** The ways in which fields that are each in range can still contradict each other. */
export function findRulesFaults(rules: Rules): RulesFault[] {
  const { rows, cols, winLength, maxMarks } = rules;
  const faults: RulesFault[] = [];
  const longerSide = Math.max(rows, cols);
  if (winLength > longerSide) {
    faults.push({
      field: 'winLength',
      detail: `must be from ${MIN_SIDE} to ${longerSide}, the longer side of the board, but is ${winLength}; give a smaller one, or another variant`,
    });
  }
  if (rules.fouls !== null && (winLength !== 5 || !rules.overlineWins || !rules.blockedWins)) {
    faults.push({
      field: 'fouls',
      detail: 'needs winLength 5, and overlineWins and blockedWins true; or set it to null',
    });
  }
  if (rules.gravity && (maxMarks !== null || rules.fouls !== null || !rules.overlineWins || !rules.blockedWins)) {
    const others = 'maxMarks, fouls, overlineWins false or blockedWins false';
    faults.push({ field: 'gravity', detail: `cannot go with ${others}; leave those out, or set it to false` });
  }
  if (maxMarks !== null) return [...faults, ...findVanishingFaults(rules, maxMarks)];
  if (rules.vanish !== null) {
    faults.push({ field: 'vanish', detail: 'needs maxMarks: set maxMarks, or leave vanish out' });
  }
  return faults;
}

function findVanishingFaults(rules: Rules, maxMarks: number): RulesFault[] {
  const { winLength } = rules;
  const faults: RulesFault[] = [];
  const mostMarks = Math.ceil(cellCount(rules) / 2) - 1;
  if (maxMarks < winLength || maxMarks > mostMarks) {
    faults.push({
      field: 'maxMarks',
      detail: `must be at least winLength (${winLength}) and less than half the cells (at most ${mostMarks}), but is ${maxMarks}`,
    });
  }
  if (!rules.overlineWins) {
    faults.push({
      field: 'overlineWins',
      detail: 'must be true with maxMarks, since a vanishing mark could shorten an overline into a line',
    });
  }
  if (!rules.blockedWins) {
    faults.push({
      field: 'blockedWins',
      detail: 'must be true with maxMarks, since a vanishing mark could unblock a line',
    });
  }
  if (rules.fouls !== null) faults.push({ field: 'fouls', detail: 'cannot go with maxMarks; set one of them to null' });
  return faults;
}
