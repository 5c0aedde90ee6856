import { randomInt } from 'node:crypto';
import { apply } from '../../game/apply.js';
import { nextVersion, type GameState, type Terms } from '../../game/game.js';
import { startGame } from '../../game/start.js';
import { isWaitingForGuest } from '../../game/turns.js';
import { startPosition } from '../../rules/position.js';
import type { Clocks } from '../games/clocks.js';
import type { TermsRequest } from '../games/requests.js';
import type { GameAnswer } from '../games/results.js';
import { onlineSettings, termsFrom } from '../games/settings.js';
import { digest, newId } from '../ids.js';
import type { Call } from '../ledger/call.js';
import type { Ledger, Plan } from '../ledger/ledger.js';
import type { Player } from '../players/store.js';
import type { Store } from '../store.js';
import type { Seek, SeekChange } from './store.js';

export type MatchResult = 'met' | 'waiting';

const SEEK_MS = 60_000;
const EXPIRY_BATCH = 32;

/**
 * Matchmaking. The store allows only one open seek for the same terms, so a player either finds that seek or opens
 * it, and two who come at the same moment cannot both be left waiting.
 */
export class Matches {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly clocks: Clocks,
    private readonly onAnswer: (result: MatchResult) => void,
  ) {}

  async find(request: TermsRequest, player: Player, call: Call): Promise<GameAnswer> {
    const terms = termsFrom(request, 'online');
    const key = digest(JSON.stringify(terms));
    const answer = await this.ledger.run(call, {
      lock: key,
      load: () => this.store.seeks.ofPlayer(player.id),
      plan: (own) => (own ? this.planRepeat(own, terms, key, player) : this.planSeek(terms, key, player)),
    });
    this.onAnswer(answer.game.guest ? 'met' : 'waiting');
    return answer;
  }

  /** Deletes the waiting games of players who have stopped asking for an opponent. */
  async expire(): Promise<void> {
    while (!this.ledger.isStopping) {
      const seeks = await this.store.seeks.expired(this.store.now(), EXPIRY_BATCH);
      await Promise.all(seeks.map(async (seek) => this.close(seek, await this.clocks.findSettled(seek.gameId))));
      if (seeks.length < EXPIRY_BATCH) return;
    }
  }

  /** For a player who already has a seek: returns its game, extends it, or replaces it. */
  private async planRepeat(own: Seek, terms: Terms, key: string, player: Player): Promise<Plan<GameAnswer>> {
    const game = await this.clocks.findSettled(own.gameId);
    const removal = { change: 'remove', seek: own } as const;
    if (game && own.terms === key) {
      const answer = { game, isNew: false };
      if (game.guest) return { commit: { seeks: [removal] }, answer };
      const extended = { ...own, expiresAt: this.store.now() + SEEK_MS };
      if (this.isJoinable(own, game)) return { commit: { seeks: [{ change: 'update', seek: extended }] }, answer };
    }
    const { commit, answer } = await this.planSeek(terms, key, player);
    const deleted = game && isWaitingForGuest(game) ? game : undefined;
    return { commit: { ...commit, deleted, seeks: [removal, ...(commit?.seeks ?? [])] }, answer };
  }

  /** Joins the game of the open seek with these terms, or opens one. */
  private async planSeek(terms: Terms, key: string, player: Player): Promise<Plan<GameAnswer>> {
    const open = await this.store.seeks.findOpen(key);
    const now = this.store.now();
    if (!open || open.playerId === player.id) {
      const opening = startPosition(terms.rules, randomInt(2) === 0 ? '*' : '#');
      const { game } = startGame(newId(), { settings: onlineSettings(terms), opening, host: player }, now);
      const seek = { playerId: player.id, gameId: game.id, terms: key, isOpen: true, expiresAt: now + SEEK_MS };
      return { commit: { created: game, seeks: [{ change: 'add', seek }] }, answer: { game, isNew: true } };
    }

    const waiting = await this.clocks.findSettled(open.gameId);
    if (!waiting || !this.isJoinable(open, waiting)) {
      await this.close(open, waiting);
      return this.planSeek(terms, key, player);
    }
    const joined = apply(waiting, '#', { type: 'join', guest: player }, { now, arrivedAt: now });
    const game = nextVersion(joined.game, now);
    return { commit: { updated: game, seeks: [closing(open)] }, answer: { game, isNew: false } };
  }

  private isJoinable(seek: Seek, game: GameState): boolean {
    return isWaitingForGuest(game) && game.host?.name !== null && this.store.now() < seek.expiresAt;
  }

  /** Ends a seek that nobody can accept: it has expired, or its game was deleted or joined by its id. */
  private async close(seek: Seek, game: GameState | null): Promise<void> {
    if (game?.guest) await this.ledger.commit({ seeks: [closing(seek)] });
    else await this.ledger.commit({ deleted: game ?? undefined, seeks: [{ change: 'remove', seek }] });
  }
}

function closing(seek: Seek): SeekChange {
  return { change: 'update', seek: { ...seek, isOpen: false } };
}
