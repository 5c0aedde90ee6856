import type pg from 'pg';
import type { Step } from '../database.js';
import { FOREIGN_KEY_VIOLATION, stateOf } from './errors.js';
import { execute } from './pool.js';

/** How many rows each step of a write changed; null for a conflict. */
export type Changes = number[] | null;

/**
 * A group commit locks rows in no fixed order, and one locked row would hold up all its writes. So it has a short
 * lock timeout. That is lifted for the COMMIT itself, whose notifications queue behind other servers' commits.
 */
const GROUP = {
  begin: "BEGIN; SET LOCAL lock_timeout = '50ms'",
  commit: 'SET LOCAL lock_timeout = DEFAULT; COMMIT',
};
const SINGLE = { begin: 'BEGIN', commit: 'COMMIT' };

/**
 * Commits the writes in one transaction. All steps are pipelined, so a write of several steps that meets a conflict
 * may already be partly applied. Then the whole transaction is rolled back, and the result is null.
 */
export async function commitAll(client: pg.Client, writes: Step[][]): Promise<Changes[] | null> {
  const { begin, commit } = writes.length > 1 ? GROUP : SINGLE;
  // If no rollback can be needed, the COMMIT is pipelined too, which saves a round trip.
  const mayRollBack = writes.some(canBePartlyApplied);
  const [begun, ...outcomes] = await Promise.allSettled([
    client.query(begin),
    ...writes.flat().map((step) => execute(client, step)),
    ...(mayRollBack ? [] : [client.query(commit)]),
  ]);
  const counts = outcomes.map((outcome) => (outcome.status === 'fulfilled' ? (outcome.value.rowCount ?? 0) : NaN));
  const changes = writes.map((steps) => changesOf(steps, counts.splice(0, steps.length)));

  const failure = [begun, ...outcomes].find((outcome) => outcome.status === 'rejected');
  if (failure) {
    // A step after a conflict may fail because of it, and then the conflict is the real cause.
    const isConflict = writes.length === 1 && (!changes[0] || stateOf(failure.reason) === FOREIGN_KEY_VIOLATION);
    throw isConflict ? new Conflict() : failure.reason;
  }
  const isConsistent = writes.every((steps, index) => changes[index] !== null || !canBePartlyApplied(steps));
  if (mayRollBack) await client.query(isConsistent ? commit : 'ROLLBACK');
  return isConsistent ? changes : null;
}

/** Thrown when a single write met a conflict, which also made one of its statements fail. */
export class Conflict extends Error {}

function canBePartlyApplied(steps: Step[]): boolean {
  return steps.length > 1 && steps.some(({ mustChange }) => mustChange);
}

function changesOf(steps: Step[], counts: number[]): Changes {
  return steps.some(({ mustChange }, index) => mustChange && counts[index] === 0) ? null : counts;
}
