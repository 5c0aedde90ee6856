/* Wrappers for localStorage, which may be disabled or hold anything. */

export function loadStored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`inarow.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

export function saveStored(key: string, value: unknown): void {
  try {
    localStorage.setItem(`inarow.${key}`, JSON.stringify(value));
  } catch {
    // Without storage, the value lasts only until the page is closed.
  }
}
