import type { Store } from '../model/store.js';
import { useStore } from '../state/hooks.js';
import { offersRating, offersSwap2, presetOf, variants, type Settings } from '../state/settings.js';
import { SWAP2, VARIANT_NAMES } from '../words/terms.js';
import { Checkbox, NumberField, Select } from './fields.js';

const CLOCKS: [string, string][] = [
  ['', 'No limit'],
  ['60+0', '1 min'],
  ['180+2', '3 min + 2 s'],
  ['300+3', '5 min + 3 s'],
  ['600+5', '10 min + 5 s'],
  ['1800+20', '30 min + 20 s'],
];

const MOVE_TIMES: [string, string][] = [
  ['', 'No limit'],
  ['10', '10 seconds'],
  ['30', '30 seconds'],
  ['120', '2 minutes'],
  ['86400', 'A day'],
];

/** Returns the settings, and `bind`, which gives a field the value and handler of one setting. */
export function useSettings(store: Store<Settings>) {
  useStore(variants);
  const settings = useStore(store);
  const bind = <Name extends keyof Settings>(name: Name) => ({
    value: settings[name],
    onChange: (value: Settings[Name]) => store.set({ ...store.value, [name]: value }),
  });
  return { settings, bind };
}

export function RulesFields({ store }: { store: Store<Settings> }) {
  const { settings, bind } = useSettings(store);
  return (
    <>
      <Select label="Game" options={{ ...VARIANT_NAMES, custom: 'Custom board' }} isWide {...bind('variant')} />
      {settings.variant === 'custom' ? (
        <fieldset class="fields wide" aria-label="Custom board">
          <NumberField label="Rows" min={3} max={26} {...bind('rows')} />
          <NumberField label="Columns" min={3} max={26} {...bind('cols')} />
          <NumberField label="In a row to win" min={3} max={26} {...bind('winLength')} />
          <NumberField label="Marks a side keeps" min={3} max={100} placeholder="All" {...bind('maxMarks')} />
          <Checkbox label="A longer run wins too" {...bind('overlineWins')} />
          <Checkbox label="Discs fall, as in connect four" {...bind('gravity')} />
        </fieldset>
      ) : (
        <p class="note about wide">{presetOf(settings)?.description.replace(' x ', '\u00a0×\u00a0')}</p>
      )}
      {offersSwap2(settings) && <Checkbox label="Open by swap2" {...bind('swap2')} />}
      {offersSwap2(settings) && settings.swap2 && <p class="note wide">{SWAP2}</p>}
    </>
  );
}

export function ClockFields({ store }: { store: Store<Settings> }) {
  const { settings, bind } = useSettings(store);
  return (
    <>
      <Select label="Time for the game" options={CLOCKS} {...bind('clock')} />
      <Select label="Time for a move" options={MOVE_TIMES} {...bind('moveSeconds')} />
      {offersRating(settings) && <Checkbox label="Rated" {...bind('rated')} />}
    </>
  );
}
