import { Store } from '../model/store.js';

/* Wrappers for the browser's storage, which may be disabled or hold anything. `sessionStorage` is one tab's own. */

type Area = 'localStorage' | 'sessionStorage';

export function loadStored(key: string, area: Area = 'localStorage'): unknown {
  try {
    return JSON.parse(window[area].getItem(`inarow.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

/** The items of a stored list that have the field `required`. */
export function loadList<Item extends object>(key: string, required: keyof Item): Item[] {
  const stored = loadStored(key);
  if (!Array.isArray(stored)) return [];
  return (stored as (Item | null)[]).filter((item): item is Item => Boolean(item?.[required]));
}

export function saveStored(key: string, value: unknown, area: Area = 'localStorage'): void {
  try {
    window[area].setItem(`inarow.${key}`, JSON.stringify(value));
  } catch {
    // Without storage, the value lasts only until the page is closed.
  }
}

export function onStoredByOtherTab(key: string, listener: () => void): void {
  addEventListener('storage', (event) => event.key === `inarow.${key}` && listener());
  // A page that the Back button brings out of the browser's cache has missed those events.
  addEventListener('pageshow', ({ persisted }) => persisted && listener());
}

/** A store of what `read` gives, which reads again when another tab stores something under `key`. */
export function sharedStore<Value>(key: string, read: () => Value): Store<Value> {
  const store = new Store(read());
  onStoredByOtherTab(key, () => store.set(read()));
  return store;
}
