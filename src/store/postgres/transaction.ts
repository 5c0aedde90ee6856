import type { Step } from '../database.js';
import { FOREIGN_KEY_VIOLATION, stateOf } from './faults.js';
import type { Outcome, Query } from './pipeline.js';
import type { Session } from './sessions.js';

/** How many rows each step changed; null for a conflict. */
export type Changes = number[] | null;

const command = (sql: string): Query => ({ sql, params: {} });

/**
 * A shared commit locks rows in no fixed order, and one locked row would hold up all the writes in it. So it gives
 * up on a lock soon. The limit is lifted again for the commit itself, which queues behind other servers' commits.
 */
const BE_IMPATIENT = command("SELECT set_config('lock_timeout', '50ms', true)");
const BE_PATIENT = command("SELECT set_config('lock_timeout', NULL, true)");

/**
 * Commits the writes together. All steps are sent before any outcome is known, so a write of several steps that
 * meets a conflict has gone too far: then nothing is committed, and the answer is null.
 */
export async function commitAll(session: Session, writes: Step[][]): Promise<Changes[] | null> {
  const isShared = writes.length > 1;
  // A single step that conflicts has changed nothing. Without a decision to make, one round trip is enough.
  const mayRollBack = writes.some(canGoTooFar);
  const opening = [...(mayRollBack ? [command('BEGIN')] : []), ...(isShared ? [BE_IMPATIENT] : [])];
  const { outcomes, done } = session.send([...opening, ...writes.flat(), ...(isShared ? [BE_PATIENT] : [])]);
  try {
    await done;
  } catch (error) {
    // A step after a conflict may well fail, and the conflict is the cause.
    const hasConflict = !isShared && changesOf(writes[0], outcomes.slice(opening.length)) === null;
    throw hasConflict || (!isShared && stateOf(error) === FOREIGN_KEY_VIOLATION) ? new Conflict() : error;
  }

  const rest = outcomes.slice(opening.length);
  const changes = writes.map((steps) => changesOf(steps, rest.splice(0, steps.length)));
  const isSound = writes.every((steps, index) => changes[index] !== null || !canGoTooFar(steps));
  if (mayRollBack) await session.send([command(isSound ? 'COMMIT' : 'ROLLBACK')]).done;
  return isSound ? changes : null;
}

/** A write of its own met a conflict that also raised an error. */
export class Conflict extends Error {}

function canGoTooFar(steps: Step[]): boolean {
  return steps.length > 1 && steps.some(({ mustChange }) => mustChange);
}

function changesOf(steps: Step[], outcomes: Outcome[]): Changes {
  const counts = outcomes.map(({ count }) => count);
  return steps.some(({ mustChange }, index) => mustChange && counts[index] === 0) ? null : counts;
}
