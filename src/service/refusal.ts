export type RefusalCode =
  | 'unauthorized'
  | 'forbidden'
  | 'game-not-found'
  | 'cell-occupied'
  | 'forbidden-move'
  | 'game-over'
  | 'game-not-over'
  | 'game-not-started'
  | 'not-your-turn'
  | 'nothing-to-undo'
  | 'seat-taken'
  | 'not-available'
  | 'request-in-flight'
  | 'version-mismatch'
  | 'invalid-request'
  | 'out-of-bounds'
  | 'idempotency-key-reused';

/** One thing that is wrong with a request. */
export interface FieldError {
  /** The field, parameter or header, as a JSON pointer such as `#/rules/rows`. */
  pointer: string;
  /** What it has to be. */
  detail: string;
}

/** A call that was turned down and changed nothing. The message gives the cause and the cure. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly errors: FieldError[] | null = null,
  ) {
    super(message);
  }
}

/** `complaint` continues the field's name: `fieldError('rules/rows', 'must be 3 or more')`. */
export function fieldError(path: string, complaint: string): FieldError {
  const name = path === '' ? 'The body' : path.replaceAll('/', '.');
  return { pointer: path === '' ? '#' : `#/${path}`, detail: `${name} ${complaint}.` };
}

export function invalidRequest(...errors: FieldError[]): Refusal {
  const more = errors.length > 1 ? ` See errors for ${errors.length - 1} more.` : '';
  return new Refusal('invalid-request', errors[0].detail + more, errors);
}

export { EngineBusy } from '../engine/pool.js';
