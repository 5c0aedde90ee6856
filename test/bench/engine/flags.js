import { InvalidArgumentError } from 'commander';

export function wholeNumber(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export const wholeNumbers = (text, earlier = []) => [...earlier, wholeNumber(text)];

export function positive(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}
