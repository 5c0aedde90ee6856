import { areSameRules, type Rules } from './rules.js';

/** A preset of the rules. `GET /v1/variants` describes each. */
export type VariantName =
  'classic' | 'vanishing' | 'infinite' | 'gomoku8' | 'gomoku' | 'standard' | 'renju' | 'caro' | 'connect4';

export interface Variant {
  name: VariantName;
  description: string;
  rules: Rules;
}

function square(side: number, winLength: number): Rules {
  return {
    rows: side,
    cols: side,
    winLength,
    overlineWins: true,
    maxMarks: null,
    vanish: null,
    blockedWins: true,
    fouls: null,
    gravity: undefined,
  };
}

export const VARIANTS: Record<VariantName, Variant> = {
  classic: {
    name: 'classic',
    description: 'Tic-tac-toe: three in a row on 3 x 3.',
    rules: square(3, 3),
  },
  vanishing: {
    name: 'vanishing',
    description: 'Tic-tac-toe with three marks a side. A fourth that does not win removes the oldest.',
    rules: { ...square(3, 3), maxMarks: 3, vanish: 'afterWinCheck' },
  },
  infinite: {
    name: 'infinite',
    description: 'Tic-tac-toe with three marks a side. A fourth removes the oldest before lines count.',
    rules: { ...square(3, 3), maxMarks: 3, vanish: 'beforeWinCheck' },
  },
  gomoku8: {
    name: 'gomoku8',
    description: 'Five or more in a row on 8 x 8.',
    rules: square(8, 5),
  },
  gomoku: {
    name: 'gomoku',
    description: 'Freestyle gomoku: five or more in a row on 15 x 15.',
    rules: square(15, 5),
  },
  standard: {
    name: 'standard',
    description: 'Standard gomoku: exactly five in a row on 15 x 15.',
    rules: { ...square(15, 5), overlineWins: false },
  },
  renju: {
    name: 'renju',
    description: 'Renju: five in a row on 15 x 15, where the first side may not make six, two fours or two threes.',
    rules: { ...square(15, 5), fouls: 'renju' },
  },
  caro: {
    name: 'caro',
    description: 'Caro: exactly five in a row on 15 x 15, not blocked at both ends.',
    rules: { ...square(15, 5), overlineWins: false, blockedWins: false },
  },
  connect4: {
    name: 'connect4',
    description: 'Connect four: four in a row on 6 x 7, where a mark falls to the lowest empty cell of its column.',
    rules: { ...square(7, 4), rows: 6, gravity: true },
  },
};

/** A variant's rules with some fields replaced. The result is not validated. */
export function rulesOf(variant: VariantName, overrides: Partial<Rules> = {}): Rules {
  const preset = VARIANTS[variant].rules;
  const maxMarks = overrides.maxMarks === undefined ? preset.maxMarks : overrides.maxMarks;
  const impliedVanish = maxMarks === null ? null : (preset.vanish ?? 'afterWinCheck');
  return {
    rows: overrides.rows ?? preset.rows,
    cols: overrides.cols ?? preset.cols,
    winLength: overrides.winLength ?? preset.winLength,
    overlineWins: overrides.overlineWins ?? preset.overlineWins,
    maxMarks,
    vanish: overrides.vanish ?? impliedVanish,
    blockedWins: overrides.blockedWins ?? preset.blockedWins,
    fouls: overrides.fouls === undefined ? preset.fouls : overrides.fouls,
    gravity: (overrides.gravity ?? preset.gravity) ? true : undefined,
  } satisfies Record<keyof Rules, unknown>;
}

/** The preset that has exactly these rules, if any. */
export function variantOf(rules: Rules): VariantName | null {
  return Object.values(VARIANTS).find((variant) => areSameRules(rules, variant.rules))?.name ?? null;
}
