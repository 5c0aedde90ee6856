export type RefusalCode =
  | 'unauthorized'
  | 'forbidden'
  | 'game-not-found'
  | 'player-not-found'
  | 'tournament-not-found'
  | 'cell-occupied'
  | 'forbidden-move'
  | 'game-over'
  | 'game-not-over'
  | 'game-not-started'
  | 'not-your-turn'
  | 'nothing-to-undo'
  | 'seat-taken'
  | 'not-available'
  | 'too-many-changes'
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

/** A request that was rejected and changed nothing. The message says why, and what to do. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly errors: FieldError[] | null = null,
  ) {
    super(message);
  }
}
