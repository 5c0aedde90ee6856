import { read } from './swagger-ui.js';

/* Whose token each call carried, so that its answer can say which side is theirs. Calls are told apart by their URLs. */

const authorizations = new Map<string, string | undefined>();
const playerIds = new Map<string | undefined, string | undefined>();

export function noteCall(url: string, authorization: string | undefined): void {
  authorizations.set(new URL(url).href, authorization);
}

/** Looks up the player who made a call, once for each token. */
export async function identifyCaller(url: string): Promise<void> {
  const authorization = authorizations.get(url);
  if (!authorization || playerIds.get(authorization)) return;
  playerIds.set(authorization, (await read<{ id: string }>('/v1/me', { authorization }))?.id);
}

export function callerOf(url: string): string | null {
  return playerIds.get(authorizations.get(url)) ?? null;
}
