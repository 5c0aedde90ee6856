/* The browser's local storage. It may be switched off or hold anything, and the page works all the same. */

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`inarow.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`inarow.${key}`, JSON.stringify(value));
  } catch {
    // The value then lasts as long as the page.
  }
}
