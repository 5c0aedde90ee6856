import type { Feed } from './feed.js';
import { digest, newId, newToken } from './ids.js';
import type { Ledger } from './ledger.js';
import { fieldError, invalidRequest, Refusal } from './refusal.js';
import type { Player, Store } from './store.js';

const LONGEST_NAME = 40;
/** Control characters, line breaks, broken surrogates, and the marks that reverse the text after them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}]/u;

/** Players and their tokens. Only a token's hash is kept. */
export class Players {
  constructor(
    private readonly store: Store,
    private readonly feed: Feed,
    private readonly ledger: Ledger,
  ) {}

  async register(name: string): Promise<Player & { token: string }> {
    if (Array.from(name).length > LONGEST_NAME || !VISIBLE.test(name) || UNPRINTABLE.test(name)) {
      throw invalidRequest(
        fieldError('name', `must be 1 to ${LONGEST_NAME} characters, not all blank and with no control characters`),
      );
    }
    const player = { id: newId(), name };
    const token = newToken();
    await this.store.createPlayer(player, digest(token), this.store.now());
    return { ...player, token };
  }

  async authenticate(token: string): Promise<Player> {
    return (await this.store.useToken(digest(token))) ?? unknownToken();
  }

  async profile({ id }: Player) {
    await this.ledger.settleClocksOf(id);
    const { name, wins, losses, draws } = (await this.store.findPlayer(id)) ?? unknownToken();
    return { id, name, record: { wins, losses, draws } };
  }

  /** The old token works until the new one is first used, so that a lost answer locks nobody out. */
  async replaceToken({ id }: Player): Promise<string> {
    const token = newToken();
    await this.store.offerToken(id, digest(token));
    return token;
  }

  async delete({ id }: Player): Promise<void> {
    for (const gameId of await this.store.deletePlayer(id, this.store.now())) await this.feed.refresh(gameId);
  }
}

function unknownToken(): never {
  throw new Refusal(
    'unauthorized',
    'This token is wrong, replaced or deleted; send the current one, or leave the Authorization header out (in Swagger UI, log out).',
  );
}
