import { Refusal, type FieldError } from '../game/refusal.js';

export { Refusal, type FieldError, type RefusalCode } from '../game/refusal.js';
export { EngineBusy } from '../engine/threads.js';

/** `complaint` continues the field's name: `fieldError('rules/rows', 'must be 3 or more')`. */
export function fieldError(path: string, complaint: string): FieldError {
  const name = path === '' ? 'The body' : path.replaceAll('/', '.');
  return { pointer: path === '' ? '#' : `#/${path}`, detail: `${name} ${complaint}.` };
}

export function invalidRequest(...errors: FieldError[]): Refusal {
  const more = errors.length > 1 ? ` See errors for ${errors.length - 1} more.` : '';
  return new Refusal('invalid-request', errors[0].detail + more, errors);
}
