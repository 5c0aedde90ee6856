import { findRulesFaults, RULE_RANGES, type Rules } from '../rules/rules.js';
import { rulesOf, VARIANTS, type VariantName } from '../rules/variants.js';
import type { Size } from './record.js';

/*
 * Rules as a record names them, apart from the size of the board: `Renju`, or for rules that no preset has,
 * `Freestyle winLength=4 overlineWins=false`.
 */

/** The presets of five in a row. People play them on boards of any size. */
export const FIVE_IN_A_ROW = ['gomoku', 'standard', 'renju', 'caro'] as const;

/** Names besides the presets' own, in lower case and without spaces or dashes. */
const OTHER_NAMES: Partial<Record<VariantName, RegExp>> = {
  gomoku: /^(free|freestyle(gomoku|swap2)?|gomokufreestyle|freegomoku)$/,
  // Tournaments that open with swap2 are played to exactly five.
  standard: /^(standardgomoku|gomokustandard|exact(ly)?five|exact5|(gomoku|standard)?swap2)$/,
  // Renju's opening rules differ only in how the first stones are chosen.
  renju: /^(freerenju|renjuswap2|(renju)?(rif|sakata|yamaguchi|tarannikov|(taraguchi|soosyrv)(\d*|n)))$/,
  caro: /^caroswap2$/,
  connect4: /^connectfour$/,
};

/** Gomocup's number for the rules is a sum of these bits. The bit 2, a game that goes on after a five, is not played. */
const GOMOCUP_BITS = { exactlyFive: 1, renju: 4, caro: 8 };

/** KataGomo lists all its settings. Those after the rules of the line must be off, since they change who wins. */
const KATAGOMO =
  /^(?:basicrule(freestyle|standard|renju)|sixwinrulesixwinrule(never|caro)wallblock0)vcnrulenovcfirstpasswin0maxmoves0(?:komi[\d.]+)?$/;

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
  gravity: isBoolean,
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
  const base = baseRulesNamed(words.filter((word) => !word.includes('=')).join(''));
  if (base === null || !details.every((detail) => detail !== null)) return null;
  const rules = rulesOf('gomoku', { ...base, ...size, ...Object.fromEntries(details) });
  return findRulesFaults(rules).length === 0 ? rules : null;
}

function baseRulesNamed(name: string): Rules | null {
  const plain = name.toLowerCase().replace(/(?<=.)[-_()]/g, '');
  if (/^\d\d?$/.test(plain)) return gomocupRules(Number(plain));
  const [, basicRule, caroOverline]: (string | undefined)[] = KATAGOMO.exec(plain) ?? [];
  if (basicRule) return baseRulesNamed(basicRule);
  if (caroOverline) return rulesOf('caro', { overlineWins: caroOverline !== 'never' });
  return Object.values(VARIANTS).find(({ name }) => name === plain || OTHER_NAMES[name]?.test(plain))?.rules ?? null;
}

function gomocupRules(bits: number): Rules | null {
  const { exactlyFive, renju, caro } = GOMOCUP_BITS;
  if (bits & ~(exactlyFive | renju | caro)) return null;
  return rulesOf(bits & renju ? 'renju' : 'gomoku', {
    overlineWins: Boolean(bits & renju) || !(bits & exactlyFive),
    blockedWins: !(bits & caro),
  });
}

function readDetail(word: string): [Detail, unknown] | null {
  const [name, text] = word.split('=');
  const field = DETAIL_NAMES.find((each) => each === name);
  const value: unknown = /^([1-9]\d*|true|false)$/.test(text) ? JSON.parse(text) : text;
  return field !== undefined && DETAILS[field](value) ? [field, value] : null;
}
