import { InvalidArgumentError } from 'commander';

/* Parsers for flag values. Commander adds the flag's name and value to their error messages. */

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\s*\d+\s*$/.test(text) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `, ${min} or more` : ` from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number${range}.`);
  };
}

export function decimalNumber(text: string): number {
  if (/^(\d{1,6}|\d{0,6}\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 999999, such as 30 or 0.5.');
}

export function nonBlank(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('It must not be empty.');
}

export function oneOf<Value extends string>(values: readonly Value[]): (text: string) => Value {
  return (text) => {
    const value = values.find((each) => each === text);
    if (value !== undefined) return value;
    throw new InvalidArgumentError(`Allowed choices are ${values.join(', ')}.`);
  };
}

export function onOrOff(text: string): boolean {
  if (/^(1|true|on|yes)$/i.test(text)) return true;
  if (/^(0|false|off|no|)$/i.test(text)) return false;
  throw new InvalidArgumentError('It must be true or false.');
}

export function httpUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must be an http or https address, with its scheme and port.');
}

export function origins(text: string): '*' | string[] {
  if (text.trim() === '*') return '*';
  return text.split(',').map((entry) => {
    const url = new URL(httpUrl(entry.trim()));
    if (url.pathname === '/' && !url.hostname.includes('*')) return url.origin;
    throw new InvalidArgumentError('It must be *, or origins without paths or wildcards, with commas between.');
  });
}
