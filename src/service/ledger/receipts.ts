import type { GameState } from '../../game/game.js';
import { digest } from '../ids.js';
import { Refusal } from '../refusal.js';
import type { Store } from '../store.js';
import type { Call } from './call.js';
import type { Answer, Commit } from './store.js';

/* Idempotency keys. A call's answer is stored as a receipt in the commit of its change, so no crash can part the two. */

const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** Idempotency keys are scoped by player. Callers without a token share one scope. */
export function receiptKey({ player, idempotency }: Call): string | null {
  return idempotency && digest(`${player?.id ?? ''} ${idempotency.key}`);
}

export function receiptFor(call: Call, answer: Answer, now: number): Commit['receipt'] {
  const key = receiptKey(call);
  if (key === null) return undefined;
  return { key, fingerprint: fingerprintOf(call), ...answer, expiresAt: now + LIFETIME_MS, now };
}

/** The answer that an earlier call with the same idempotency key got, if any. */
export async function storedAnswer<Stored extends Answer>(store: Store, call: Call): Promise<Stored | null> {
  const key = receiptKey(call);
  const receipt = key === null ? null : await store.receipts.find(key, store.now());
  if (!receipt) return null;
  if (receipt.fingerprint !== fingerprintOf(call)) throw keyReused();
  const { game, tournament, isNew } = receipt;
  // An equal fingerprint means the same route, and so the same type of answer.
  return { game: game && (await withCurrentNames(store, game)), tournament, isNew } as Stored;
}

/** A receipt is stored without players' names, so that deleting a player leaves none behind. */
async function withCurrentNames(store: Store, game: GameState): Promise<GameState> {
  const current = game.host && (await store.games.find(game.id));
  return current ? { ...game, host: current.host, guest: game.guest && current.guest } : game;
}

export function keyReused(): Refusal {
  return new Refusal(
    'idempotency-key-reused',
    'This Idempotency-Key was used for a different request; send a new random key with each new request.',
  );
}

function fingerprintOf({ idempotency }: Call): string {
  return digest(idempotency?.request ?? '');
}
