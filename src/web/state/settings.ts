import type { Level, Mark, NewGameRequest, Rules, Variant, VariantName } from '../../client/index.js';
import { withRetries } from '../model/retry.js';
import { hasStones, type Look } from '../model/scene.js';
import { Store } from '../model/store.js';
import { api } from './server.js';
import { loadStored, saveStored } from './storage.js';

/** The values of the game forms. Numbers are kept as typed, and '' means none. */
export interface Settings {
  variant: VariantName | 'custom';
  rows: string;
  cols: string;
  winLength: string;
  maxMarks: string;
  overlineWins: boolean;
  gravity: boolean;
  swap2: boolean;
  opponent: NonNullable<NewGameRequest['opponent']>;
  level: Level | 'strength';
  strength: string;
  first: Mark;
  moveSeconds: string;
  /** Each side's seconds and the increment, as in `300+3`. */
  clock: string;
  rated: boolean;
  listed: boolean;
}

export const STRONGEST = 20;

const DEFAULTS: Settings = {
  variant: 'classic',
  rows: '6',
  cols: '7',
  winLength: '4',
  maxMarks: '',
  overlineWins: true,
  gravity: false,
  swap2: false,
  opponent: 'computer',
  level: 'random',
  strength: '1',
  first: '*',
  moveSeconds: '',
  clock: '',
  rated: false,
  listed: true,
};

/** The settings of the new-game form. */
export const gameSettings = storedSettings('settings.game', DEFAULTS);

/** The settings shared by the quick match, challenge and tournament forms. */
export const matchSettings = storedSettings('settings.match', { ...DEFAULTS, variant: 'gomoku', clock: '300+3' });

/** The variants, once loaded from the server. */
export const variants = new Store<Variant[]>([]);

export async function loadVariants(): Promise<void> {
  const outcome = await withRetries((options) => api().variants(options));
  if (outcome && 'answer' in outcome) variants.set(outcome.answer.items);
}

function storedSettings(key: string, defaults: Settings): Store<Settings> {
  const stored = Object.entries(loadStored(key) ?? {});
  const fitting = stored.filter(([name, value]) => typeof value === typeof defaults[name as keyof Settings]);
  const settings = new Store<Settings>({ ...defaults, ...Object.fromEntries(fitting) });
  settings.subscribe(() => saveStored(key, settings.value));
  return settings;
}

export function customRules({ rows, cols, winLength, maxMarks, overlineWins, gravity }: Settings) {
  return {
    rows: Number(rows),
    cols: Number(cols),
    winLength: Number(winLength),
    maxMarks: numberOrNull(maxMarks),
    overlineWins,
    gravity,
  } satisfies Required<Omit<Rules, 'vanish' | 'blockedWins' | 'fouls'>>;
}

/** The look of the start screen's empty board for these settings. */
export function lookOf(settings: Settings): Look {
  const { rows, cols, ...rest } = presetOf(settings)?.rules ?? customRules(settings);
  const isKnown = settings.variant === 'custom' || variants.value.length > 0;
  const side = (length: number) => (isKnown && Number.isInteger(length) && length >= 3 && length <= 26 ? length : 3);
  const rules = { ...rest, rows: side(rows), cols: side(cols) };
  return { rules, openingRule: openingRuleOf(settings), first: settings.first, origin: 1 };
}

export function presetOf({ variant }: Settings): Variant | undefined {
  return variants.value.find(({ name }) => name === variant);
}

export function offersSwap2(settings: Settings): boolean {
  const preset = presetOf(settings);
  return preset
    ? hasStones({ rules: preset.rules, openingRule: null })
    : settings.variant === 'custom' && !settings.gravity;
}

export function offersRating({ variant, clock, moveSeconds }: Settings): boolean {
  return variant !== 'custom' && (clock !== '' || moveSeconds !== '');
}

function openingRuleOf(settings: Settings): Look['openingRule'] {
  return settings.swap2 && offersSwap2(settings) ? 'swap2' : null;
}

function boardOf(settings: Settings) {
  const { variant } = settings;
  const openingRule = openingRuleOf(settings);
  return variant === 'custom' ? { rules: customRules(settings), openingRule } : { variant, openingRule };
}

/** What two people who play online agree on. */
export function termsOf(settings: Settings) {
  const [totalSeconds = null, incrementSeconds = null] = settings.clock.split('+').map(numberOrNull);
  return {
    ...boardOf(settings),
    moveSeconds: numberOrNull(settings.moveSeconds),
    totalSeconds,
    incrementSeconds,
    rated: settings.rated && offersRating(settings),
  };
}

/** The server refuses a setting that does not apply, so each opponent gets only its own. */
export function requestOf(settings: Settings): NewGameRequest {
  const { opponent, first, level, strength, listed } = settings;
  if (opponent === 'online') return { ...termsOf(settings), opponent, first, listed };
  const skill = level === 'strength' ? { strength: Number(strength) } : { level };
  return { ...boardOf(settings), opponent, first, ...(opponent === 'computer' && skill) };
}

function numberOrNull(text: string): number | null {
  return text === '' ? null : Number(text);
}
