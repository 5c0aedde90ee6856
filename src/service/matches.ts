import { randomInt } from 'node:crypto';
import { apply } from '../game/apply.js';
import { nextVersion, type GameState, type Terms } from '../game/game.js';
import { startGame } from '../game/start.js';
import { isWaitingForGuest } from '../game/turns.js';
import { startPosition } from '../rules/position.js';
import type { Call } from './call.js';
import { digest, newId } from './ids.js';
import type { Ledger, Plan } from './ledger.js';
import type { Player, Seek } from './model.js';
import { OneAtATime } from './one-at-a-time.js';
import type { Answer } from './receipts.js';
import { onlineSettings, termsFrom, type TermsRequest } from './settings.js';
import type { Store } from './store.js';

export type MatchResult = 'met' | 'waiting';

const SEEK_MS = 60_000;
const EXPIRY_BATCH = 32;

/**
 * Finds a player an opponent. The store lets only one seek with the same terms be open, so a seeker either finds
 * that one or opens it, and two who come at the same moment cannot both be left waiting.
 */
export class Matches {
  /** Seekers with the same terms take turns, or all but one would have to plan again. */
  private readonly seekers = new OneAtATime();

  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly onAnswer: (result: MatchResult) => void,
  ) {}

  async find(request: TermsRequest, player: Player, call: Call): Promise<Answer> {
    const terms = termsFrom(request, 'online');
    const key = digest(JSON.stringify(terms));
    const answer = await this.seekers.run(key, () => this.ledger.create(call, () => this.plan(terms, key, player)));
    this.onAnswer(answer.game.guest ? 'met' : 'waiting');
    return answer;
  }

  /** Deletes the games whose seekers have stopped calling. */
  async expire(): Promise<void> {
    for (;;) {
      const seeks = await this.store.expiredSeeks(this.store.now(), EXPIRY_BATCH);
      await Promise.all(seeks.map(async (seek) => this.close(seek, await this.ledger.find(seek.gameId))));
      if (seeks.length < EXPIRY_BATCH) return;
    }
  }

  private async plan(terms: Terms, key: string, player: Player): Promise<Plan> {
    const own = await this.store.seekOf(player.id);
    if (!own) return this.planMeeting(terms, key, player);

    const game = await this.ledger.find(own.gameId);
    const removal = { change: 'remove', seek: own } as const;
    if (game && own.terms === key) {
      if (game.guest && game.status === 'C') return { answer: game, seeks: [removal] };
      if (this.isJoinable(own, game)) {
        return { answer: game, seeks: [{ change: 'update', seek: { ...own, expiresAt: this.store.now() + SEEK_MS } }] };
      }
    }
    const plan = await this.planMeeting(terms, key, player);
    const deleted = game && isWaitingForGuest(game) ? game : undefined;
    return { ...plan, deleted, seeks: [removal, ...(plan.seeks ?? [])] };
  }

  private async planMeeting(terms: Terms, key: string, player: Player): Promise<Plan> {
    const open = await this.store.openSeek(key);
    const now = this.store.now();
    if (!open || open.playerId === player.id) {
      const opening = startPosition(terms.rules, randomInt(2) === 0 ? '*' : '#');
      const { game } = startGame(newId(), { settings: onlineSettings(terms), opening, host: player }, now);
      const seek = { playerId: player.id, gameId: game.id, terms: key, isOpen: true, expiresAt: now + SEEK_MS };
      return { created: game, answer: game, seeks: [{ change: 'add', seek }] };
    }

    const waiting = await this.ledger.find(open.gameId);
    if (!waiting || !this.isJoinable(open, waiting)) {
      await this.close(open, waiting);
      return this.planMeeting(terms, key, player);
    }
    const updated = nextVersion(
      apply(waiting, '#', { type: 'join', guest: player }, { now, arrivedAt: now }).game,
      now,
    );
    return { updated, answer: updated, seeks: [{ change: 'update', seek: { ...open, isOpen: false } }] };
  }

  private isJoinable(seek: Seek, game: GameState): boolean {
    return isWaitingForGuest(game) && game.host?.name !== null && this.store.now() < seek.expiresAt;
  }

  /** Ends a seek that nobody can take up. Its game may have been deleted, or joined by its id. */
  private async close(seek: Seek, game: GameState | null): Promise<void> {
    if (!game) await this.store.commit({ seeks: [{ change: 'remove', seek }] });
    else if (game.guest) await this.store.commit({ seeks: [{ change: 'update', seek: { ...seek, isOpen: false } }] });
    else await this.ledger.commit({ deleted: game, answer: game, seeks: [{ change: 'remove', seek }] }, null);
  }
}
