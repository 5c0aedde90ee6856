import type { GameState } from '../game/game.js';
import type { Call } from './call.js';
import { digest } from './ids.js';
import type { Receipt } from './model.js';
import { Refusal } from './refusal.js';
import type { Commit, Store } from './store.js';

const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** What a call that creates or changes a game gives back. */
export interface Answer {
  game: GameState;
  isNew: boolean;
}

/** Each player has keys of their own, and callers without a token share theirs. */
export function receiptKey({ player, retry }: Call): string | null {
  return retry && digest(`${player?.id ?? ''} ${retry.key}`);
}

/** To be committed with the change, so that no crash can come between the two. */
export function receiptFor(
  call: Call,
  answer: Pick<Receipt, 'game' | 'tournament' | 'isNew'>,
  now: number,
): Commit['receipt'] {
  const key = receiptKey(call);
  if (key === null) return undefined;
  return { key, fingerprint: fingerprintOf(call), ...answer, expiresAt: now + LIFETIME_MS, now };
}

/** What this call was answered before, if anything. */
export async function findReceipt(store: Store, call: Call): Promise<Receipt | null> {
  const key = receiptKey(call);
  const receipt = key === null ? null : await store.findReceipt(key, store.now());
  if (receipt && receipt.fingerprint !== fingerprintOf(call)) throw keyReused();
  return receipt;
}

export async function recall(store: Store, call: Call): Promise<Answer | null> {
  const receipt = call.retry && (await findReceipt(store, call));
  if (!receipt?.game) return null;

  const { game, isNew } = receipt;
  // A receipt is stored without names, so that deleting a player leaves none behind.
  const current = game.host && (await store.findGame(game.id));
  if (!current) return { game, isNew };
  return { game: { ...game, host: current.host, guest: game.guest && current.guest }, isNew };
}

export function keyReused(): Refusal {
  return new Refusal(
    'idempotency-key-reused',
    'This Idempotency-Key was used for a different request; send a new random key with each new request.',
  );
}

function fingerprintOf({ retry }: Call): string {
  return digest(retry?.request ?? '');
}
