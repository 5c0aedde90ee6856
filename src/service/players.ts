import type { Feed } from './feed.js';
import { couldBeId, digest, newId, newToken } from './ids.js';
import type { Ledger } from './ledger.js';
import type { Player } from './model.js';
import { checkName } from './names.js';
import { Refusal } from './refusal.js';
import type { Store } from './store.js';
import { viewOfRating } from './view.js';

const LONGEST_NAME = 40;

/** Players and their tokens. Only a token's hash is kept. */
export class Players {
  constructor(
    private readonly store: Store,
    private readonly feed: Feed,
    private readonly ledger: Ledger,
  ) {}

  async register(name: string): Promise<Player & { token: string }> {
    checkName(name, LONGEST_NAME);
    const player = { id: newId(), name };
    const token = newToken();
    await this.store.createPlayer(player, digest(token), this.store.now());
    return { ...player, token };
  }

  async authenticate(token: string): Promise<Player> {
    return (await this.store.useToken(digest(token))) ?? unknownToken();
  }

  async profile(id: string) {
    const profile = couldBeId(id) ? await this.findProfile(id) : null;
    if (profile) return profile;
    throw new Refusal('player-not-found', 'No player has this id; check it. They may have been deleted.');
  }

  async ownProfile({ id }: Player) {
    return (await this.findProfile(id)) ?? unknownToken();
  }

  private async findProfile(id: string) {
    await this.ledger.settleClocksOf(id);
    const [player, ratings] = await Promise.all([this.store.findPlayer(id), this.store.ratingsOf(id)]);
    if (!player) return null;
    const { name, wins, losses, draws } = player;
    return {
      id,
      name,
      record: { wins, losses, draws },
      ratings: ratings.map((rating) => ({ variant: rating.variant, ...viewOfRating(rating) })),
    };
  }

  /** The old token works until the new one is first used, so that a lost answer locks nobody out. */
  async replaceToken({ id }: Player): Promise<string> {
    const token = newToken();
    await this.store.offerToken(id, digest(token));
    return token;
  }

  async delete({ id }: Player): Promise<void> {
    for (const gameId of await this.store.deletePlayer(id, this.store.now())) await this.feed.refresh(gameId, [id]);
  }
}

function unknownToken(): never {
  throw new Refusal(
    'unauthorized',
    'This token is wrong, replaced or deleted; send the current one, or leave the Authorization header out (in Swagger UI, log out).',
  );
}
