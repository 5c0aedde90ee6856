import { timingSafeEqual } from 'node:crypto';
import { Refusal } from '../../game/refusal.js';
import type { VariantName } from '../../rules/variants.js';
import type { Clocks } from '../games/clocks.js';
import { couldBeId, digest, newId, newToken } from '../ids.js';
import type { Feed } from '../live/feed.js';
import { checkName } from '../names.js';
import type { Outages } from '../outages/outages.js';
import { DEFAULT_LIMIT, readCursor, writeCursor, type Paging } from '../paging.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { Store } from '../store.js';
import type { Tournaments } from '../tournaments/tournaments.js';
import { viewOfRating } from './ratings.js';
import type { Player } from './store.js';
import type { NewPlayer, NewPlayerRequest } from './types.js';

const LONGEST_NAME = 40;
/** A token that a caller chooses: a bearer token of RFC 6750, long enough not to be guessed if it is random. */
const CHOSEN_TOKEN = /^(?=.{32,128}$)[\w.~+/-]+=*$/;
/** Turns away a token that is plainly not random, such as 32 zeros, which someone else would choose too. */
const FEWEST_DIFFERENT_CHARACTERS = 8;

/** The rank, the id and the rating of the last player on the page before. */
const LEADERBOARD_CURSOR = /^(\d{1,9}) (\w{23}) (-?\d{1,9}(?:\.\d{1,25})?)$/;

/** Players, their tokens and the leaderboard. Only a token's hash is stored. */
export class Players {
  constructor(
    private readonly store: Store,
    private readonly feed: Feed,
    private readonly outages: Outages,
    private readonly clocks: Clocks,
    private readonly tournaments: Tournaments,
    /** If set, only a caller who knows this key can create a player. */
    private readonly signupKey: string | undefined,
  ) {}

  /** Creates a player, or returns the one who already has the chosen token. */
  async register({ name, token: chosen, signupKey }: NewPlayerRequest): Promise<{ player: NewPlayer; isNew: boolean }> {
    checkName(name, LONGEST_NAME);
    if (chosen !== undefined && !CHOSEN_TOKEN.test(chosen)) {
      throw invalidRequest(
        fieldError(
          'token',
          'must be 32 to 128 letters, digits or -._~+/, with = only at the end (in a form, write + as %2B); or leave it out',
        ),
      );
    }
    const token = chosen ?? newToken();
    // If a concurrent call creates the player first, the insert does nothing and the next lookup finds that player.
    for (;;) {
      const owner = chosen === undefined ? null : await this.store.players.useToken(digest(token));
      if (owner) return { player: { ...owner, token }, isNew: false };
      this.checkSignupKey(signupKey ?? '');
      checkVariety(token);
      const player = { id: newId(), name };
      if (await this.store.players.create(player, digest(token), this.store.now())) {
        return { player: { ...player, token }, isNew: true };
      }
    }
  }

  private checkSignupKey(given: string): void {
    // Hashes have one length, so comparing them in constant time does not even show the key's length.
    const hashOf = (key: string) => Buffer.from(digest(key));
    if (this.signupKey === undefined || timingSafeEqual(hashOf(given), hashOf(this.signupKey))) return;
    const [fault, detail] =
      given === ''
        ? ['is missing', 'This server takes new players only with its sign-up key. Ask its host for it.']
        : ['is wrong', 'That sign-up key is wrong. Check it, or ask the host of this server.'];
    throw new Refusal('forbidden', detail, [fieldError('signupKey', fault)]);
  }

  async authenticate(token: string): Promise<Player> {
    return (await this.store.players.useToken(digest(token))) ?? unknownToken();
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
    await this.clocks.settleAllOf(id);
    const [player, ratings] = await Promise.all([this.store.players.find(id), this.store.players.ratingsOf(id)]);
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
    await this.store.players.offerToken(id, digest(token));
    return token;
  }

  /** No game gains a version, so that a rename cannot make an opponent's `If-Match` fail. */
  async rename(player: Player, name: string) {
    checkName(name, LONGEST_NAME);
    await this.store.players.rename(player.id, name);
    return this.ownProfile(player);
  }

  async delete({ id, name }: Player): Promise<void> {
    // Withdrawing comes first: if it fails, the token still works and the call can be repeated.
    await this.tournaments.withdrawEverywhere({ id, name });
    // The deletion changes the player's running games, after which an outage before it would not be noticed.
    await this.outages.beat();
    for await (const gameIds of this.store.players.delete(id, this.store.now())) {
      for (const gameId of gameIds) await this.feed.refresh(gameId, [id]);
    }
  }

  /** The cursor carries the rank along, since counting everyone ahead would cost more with each page. */
  async leaderboard(variant: VariantName, { limit = DEFAULT_LIMIT, cursor }: Paging) {
    const [rank, playerId, rating] = cursor === undefined ? ['0'] : readCursor(cursor, LEADERBOARD_CURSOR);
    const after = cursor === undefined ? null : { playerId, rating: Number(rating) };
    const rows = await this.store.players.leaderboard(variant, limit + 1, after);
    const items = rows.slice(0, limit).map((row, index) => ({
      rank: Number(rank) + index + 1,
      player: { id: row.playerId, name: row.name },
      ...viewOfRating(row),
    }));
    const last = rows.length > limit ? rows[limit - 1] : null;
    return { items, nextCursor: last && writeCursor(`${Number(rank) + limit} ${last.playerId} ${last.rating}`) };
  }
}

function checkVariety(token: string): void {
  if (new Set(token).size >= FEWEST_DIFFERENT_CHARACTERS) return;
  const complaint = `must be random, with at least ${FEWEST_DIFFERENT_CHARACTERS} different characters; or leave it out`;
  throw invalidRequest(fieldError('token', complaint));
}

function unknownToken(): never {
  throw new Refusal(
    'unauthorized',
    'This token is wrong, replaced or deleted; send the current one, or leave the Authorization header out (in Swagger UI, log out).',
  );
}
