import { withRetries } from '../model/retry.js';
import { Store } from '../model/store.js';
import { api } from './server.js';

/** A counter that rises when a name has to be shown differently, so that the page renders again. */
export const nameChanges = new Store(0);

const idsByName = new Map<string, Set<string>>();
const requested = new Set<string>();
const fetchedNames = new Map<string, string | null>();

function announceChange(): void {
  // Deferred, since names are asked for while the page renders.
  queueMicrotask(() => nameChanges.set(nameChanges.value + 1));
}

/** Whether the page has shown another player of this name. */
export function hasNamesake(id: string, name: string): boolean {
  const ids = idsByName.get(name) ?? new Set();
  if (ids.size === 1 && !ids.has(id)) announceChange();
  idsByName.set(name, ids.add(id));
  return ids.size > 1;
}

/** The name of a player whom a game gives only by id. Undefined until it is fetched, and null for a deleted player. */
export function nameById(id: string): string | null | undefined {
  if (!requested.has(id)) void fetchName(id);
  return fetchedNames.get(id);
}

async function fetchName(id: string): Promise<void> {
  requested.add(id);
  const outcome = await withRetries(({ signal }) => api().getPlayer(id, { signal }));
  fetchedNames.set(id, outcome && 'answer' in outcome ? outcome.answer.name : null);
  announceChange();
}
