import { findRulesFaults, RULE_RANGES, type Rules } from '../rules/rules.js';
import { rulesOf, VARIANTS, type VariantName } from '../rules/variants.js';
import type { Size } from './record.js';

/*
 * Rules as a record names them, apart from the size of the board: `Renju`, or for rules that no preset has,
 * `Freestyle winLength=4 overlineWins=false`.
 */

/** The presets of five in a row. People play them on boards of any size. */
export const FIVE_IN_A_ROW = ['gomoku', 'standard', 'renju', 'caro'] as const;

/** Names besides the presets' own, in lower case and without spaces or dashes. The digits are Gomocup's. */
const OTHER_NAMES: Record<(typeof FIVE_IN_A_ROW)[number], string[]> = {
  gomoku: ['0', 'free', 'freestyle', 'freestylegomoku', 'gomokufreestyle', 'freegomoku'],
  standard: ['1', 'standardgomoku', 'gomokustandard', 'exactfive', 'exactlyfive', 'exact5'],
  // Renju's opening rules differ only in how the first stones are chosen.
  renju: ['4', 'rif', 'renjurif', 'freerenju', 'sakata', 'yamaguchi', 'tarannikov', 'taraguchi10', 'soosyrv8'],
  caro: ['9'],
};

type Detail = Exclude<keyof Rules, keyof Size>;

const isIn = (range: { minimum: number; maximum: number }) => (value: unknown) =>
  typeof value === 'number' && value >= range.minimum && value <= range.maximum;
const isBoolean = (value: unknown) => typeof value === 'boolean';

/** What each field may be where it differs from freestyle. */
const DETAILS: Record<Detail, (value: unknown) => boolean> = {
  winLength: isIn(RULE_RANGES.winLength),
  overlineWins: isBoolean,
  maxMarks: isIn(RULE_RANGES.maxMarks),
  vanish: (value) => value === 'afterWinCheck' || value === 'beforeWinCheck',
  blockedWins: isBoolean,
  fouls: (value) => value === 'renju',
};
const DETAIL_NAMES = Object.keys(DETAILS) as Detail[];

export function presetAtAnySize(rules: Rules): VariantName | undefined {
  const presets = [...FIVE_IN_A_ROW, ...(Object.keys(VARIANTS) as VariantName[])];
  return presets.find((name) => DETAIL_NAMES.every((field) => VARIANTS[name].rules[field] === rules[field]));
}

export function nameOfRules(rules: Rules): string {
  const preset = presetAtAnySize(rules);
  // Elsewhere "Gomoku" may also mean exactly five.
  if (preset !== undefined && preset !== 'gomoku') return preset[0].toUpperCase() + preset.slice(1);
  const differing = DETAIL_NAMES.filter((field) => rules[field] !== VARIANTS.gomoku.rules[field]);
  return ['Freestyle', ...differing.map((field) => `${field}=${String(rules[field])}`)].join(' ');
}

/** Null if the name is unknown, or its details make no game on a board of this size. */
export function rulesNamed(name: string, size?: Size): Rules | null {
  const words = name.split(/[\s,]+/);
  const details = words.filter((word) => word.includes('=')).map(readDetail);
  const preset = presetNamed(words.filter((word) => !word.includes('=')).join(''));
  if (preset === undefined || !details.every((detail) => detail !== null)) return null;
  const rules = rulesOf(preset, { ...size, ...Object.fromEntries(details) });
  return findRulesFaults(rules).length === 0 ? rules : null;
}

function presetNamed(name: string): VariantName | undefined {
  const plain = name.toLowerCase().replace(/(?<=.)[-_()]/g, '');
  if (Object.hasOwn(VARIANTS, plain)) return plain as VariantName;
  return FIVE_IN_A_ROW.find((preset) => OTHER_NAMES[preset].includes(plain));
}

function readDetail(word: string): [Detail, unknown] | null {
  const [name, text] = word.split('=');
  const field = DETAIL_NAMES.find((each) => each === name);
  const value: unknown = /^([1-9]\d*|true|false)$/.test(text) ? JSON.parse(text) : text;
  return field !== undefined && DETAILS[field](value) ? [field, value] : null;
}
