import type { Mark, NewGameRequest, Rules, Variant, VariantName } from '../../client/index.js';
import { withRetries } from '../model/retry.js';
import { figureOf, hasStones, type Figure, type Look } from '../model/scene.js';
import { Store } from '../model/store.js';
import { skillAt } from './ladder.js';
import { api } from './server.js';
import { loadList, loadStored, saveStored } from './storage.js';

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
  /** The computer's step on the ladder. */
  step: number;
  /** Who was chosen to start instead of `*`. It is a name, so that it holds only where the form offers that name. */
  starter: 'opponent' | Figure | '';
  moveSeconds: string;
  /** Each side's seconds and the increment, as in `300+3`. */
  clock: string;
  rated: boolean;
  listed: boolean;
}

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
  step: 0,
  starter: '',
  moveSeconds: '',
  clock: '',
  rated: false,
  listed: true,
};

/** The settings of the new-game form. */
export const gameSettings = storedSettings('settings.game', DEFAULTS);

/** The settings shared by the quick match, challenge and tournament forms. */
export const matchSettings = storedSettings('settings.match', { ...DEFAULTS, variant: 'gomoku', clock: '300+3' });

/** The server's variants. Those of the last visit serve until they are loaded. */
export const variants = new Store(loadList<Variant>('variants', 'rules'));

/** Known beforehand, so that a first visit has its board at once. */
const CLASSIC = { rows: 3, cols: 3, winLength: 3, maxMarks: null, overlineWins: true };

export async function loadVariants(): Promise<void> {
  const outcome = await withRetries((options) => api().variants(options));
  if (!outcome || !('answer' in outcome)) return;
  variants.set(outcome.answer.items);
  saveStored('variants', variants.value);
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

/** Null while the variants have not loaded. */
export function rulesOf(settings: Settings): (Look['rules'] & Partial<Rules>) | null {
  if (settings.variant === 'custom') return customRules(settings);
  return presetOf(settings)?.rules ?? (settings.variant === 'classic' ? CLASSIC : null);
}

/** The look of the start screen's empty board. A side that is out of range, as while it is typed, is drawn as 3. */
export function lookOf(settings: Settings, first = firstOf(settings)): Look | null {
  const rules = rulesOf(settings);
  if (!rules) return null;
  const side = (length: number) => (Number.isInteger(length) && length >= 3 && length <= 26 ? length : 3);
  const drawn = { ...rules, rows: side(rules.rows), cols: side(rules.cols) };
  return { rules: drawn, openingRule: openingRuleOf(settings), first, origin: 1 };
}

/** What `#` is called as a starter. Null at one screen with stones, where black starts. */
export function otherStarter(settings: Settings): 'opponent' | Figure | null {
  if (settings.opponent !== 'local') return 'opponent';
  const look = lookOf(settings, '*');
  return look && !hasStones(look) ? figureOf(look, '#') : null;
}

export function firstOf(settings: Settings): Mark {
  return settings.starter === otherStarter(settings) ? '#' : '*';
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
  const { opponent, step, listed } = settings;
  const first = firstOf(settings);
  if (opponent === 'online') return { ...termsOf(settings), opponent, first, listed };
  return { ...boardOf(settings), opponent, first, ...(opponent === 'computer' && skillAt(step)) };
}

function numberOrNull(text: string): number | null {
  return text === '' ? null : Number(text);
}
