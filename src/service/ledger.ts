import { setTimeout as sleep } from 'node:timers/promises';
import { settleClock, type GameEvent } from '../game/apply.js';
import { isOverdue } from '../game/clock.js';
import { nextVersion, type GameState } from '../game/game.js';
import { isSameBoardAs } from '../game/offers.js';
import { Arrivals } from './arrivals.js';
import type { Call } from './call.js';
import type { Feed } from './feed.js';
import { couldBeId } from './ids.js';
import { OneAtATime } from './one-at-a-time.js';
import { authorise, type Intent } from './permissions.js';
import { playersOf } from './player-feed.js';
import { keyReused, recall, receiptFor, receiptKey, type Answer } from './receipts.js';
import { Refusal } from './refusal.js';
import { Scorekeeper, type Consequences } from './scorekeeper.js';
import { StorageUnavailable, type Commit, type Store, type TournamentChange } from './store.js';

/** What a call wants written, and the game it answers with. With nothing to write, it is only an answer. */
export interface Plan extends Pick<Commit, 'created' | 'updated' | 'unlinked' | 'deleted' | 'seeks'> {
  answer: GameState;
  /** What has happened to `answer`. */
  events?: GameEvent[];
}

export interface LedgerOptions {
  /** How many changes one client may have waiting on one game. */
  maxWaitingChanges: number;
  onFinished: (game: GameState) => void;
  onTournamentFinished: () => void;
}

type Planner = (game: GameState) => Plan | Promise<Plan>;

const GIVE_WAY_MS = 10;

/**
 * The one way by which games are read and changed. A change is planned from the stored game and
 * committed only if that is still the stored game; if another process came first, it is planned again.
 * So no transaction is open while the computer thinks.
 */
export class Ledger {
  /** Within this process changes queue up instead, so that losing a race does not repeat a long search. */
  private readonly changes = new OneAtATime();
  /** The request of each creation under way, by its receipt's key. */
  private readonly creations = new Map<string, string | undefined>();
  private readonly arrivals = new Arrivals();
  private readonly scorekeeper: Scorekeeper;
  private isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly feed: Feed,
    private readonly options: LedgerOptions,
  ) {
    this.scorekeeper = new Scorekeeper(store);
  }

  /** Whether a change is under way, even one whose client has left. */
  get isBusy(): boolean {
    return this.changes.isBusy || this.creations.size > 0;
  }

  /** Says that a change to a game has arrived. Its timeout waits until the returned function is called. */
  expect(id: string, arrivedAt = this.store.now()): () => void {
    return this.arrivals.add(id, arrivedAt);
  }

  /** Lets the changes under way finish, and refuses those that would have to wait for them. */
  close(): void {
    this.isClosed = true;
    this.changes.abandonWaiting(stopping());
  }

  /** The game as it stands now. An overdue clock is settled, unless a change that came in time is on its way. */
  async read(id: string): Promise<GameState> {
    const game = await this.load(id);
    if (!isOverdue(game, this.store.now())) return game;
    return this.changes.run(id, async () => this.settleClock(await this.load(id), this.store.now()));
  }

  /** As `read`, for a game that may have been deleted meanwhile. */
  find(id: string): Promise<GameState | null> {
    return this.read(id).catch((error: unknown) => {
      if (error instanceof Refusal) return null;
      throw error;
    });
  }

  /** So that a player's record and lists agree with what reading each game would show. */
  async settleClocksOf(playerId: string): Promise<void> {
    for (const id of await this.store.overdueGamesOf(playerId, this.store.now())) await this.find(id);
  }

  async create(call: Call, plan: () => Promise<Plan>): Promise<Answer> {
    for (;;) {
      const earlier = await recall(this.store, call);
      if (earlier) return earlier;
      const answer = await this.whileHoldingKey(call, async () => this.commit(await plan(), call));
      if (answer) return answer;
    }
  }

  async change(id: string, intent: Intent, call: Call, plan: Planner): Promise<Answer> {
    for (;;) {
      const owner = this.changes.isTaken(id) ? this.admitToQueue(id, call) : null;
      const outcome = await this.changes.run(id, () => this.attempt(id, intent, call, plan), owner);
      if (outcome !== 'give way') return outcome;
      await sleep(GIVE_WAY_MS);
    }
  }

  /**
   * The checks come in the order in which the API promises to report them. A call that arrived after the deadline
   * gives way, and leaves the queue, while one that arrived before it is still to come.
   */
  private async attempt(id: string, intent: Intent, call: Call, plan: Planner): Promise<Answer | 'give way'> {
    const stored = await this.load(id);
    authorise(intent, stored, call.player);
    const earlier = await recall(this.store, call);
    if (earlier) return earlier;
    const game = await this.settleClock(stored, call.arrivedAt);
    if (isOverdue(game, call.arrivedAt)) return 'give way';
    checkVersion(game, intent, call);
    return (await this.commit(await plan(game), call)) ?? this.attempt(id, intent, call, plan);
  }

  /** Writes a plan together with all that follows from its events. Null if another change came first. */
  commit(plan: Plan, call: Call | null): Promise<Answer | null> {
    const hasResult = plan.events?.some(({ counts }) => counts);
    if (!hasResult) return this.write(plan, { game: plan.answer }, call);
    return this.scorekeeper.record(plan.answer, (consequences) => this.write(plan, consequences, call));
  }

  /** Returns whose place in the queue it is. */
  private admitToQueue(id: string, { client }: Call): string {
    if (this.isClosed) throw stopping();
    const { maxWaitingChanges } = this.options;
    if (this.changes.countWaiting(id, client) < maxWaitingChanges) return client;
    throw new Refusal(
      'too-many-changes',
      `You already have ${maxWaitingChanges} changes waiting on this game; wait for their answers.`,
    );
  }

  private async load(id: string): Promise<GameState> {
    const game = couldBeId(id) ? await this.store.findGame(id) : null;
    if (game) return game;
    throw new Refusal('game-not-found', 'No game has this id; check it, or create a game with POST /v1/games.');
  }

  private async settleClock(game: GameState, time: number): Promise<GameState> {
    if (!isOverdue(game, time) || this.arrivals.hasAnyBefore(game.id, game.deadline ?? 0)) return game;
    const { game: over, events } = settleClock(game, time);
    const updated = nextVersion(over, this.store.now());
    const answer = await this.commit({ updated, answer: updated, events }, null);
    return answer?.game ?? this.settleClock(await this.load(game.id), time);
  }

  private async write(plan: Plan, { game, ...scores }: Consequences, call: Call | null): Promise<Answer | null> {
    const { created, unlinked, deleted, seeks } = plan;
    const updated = plan.updated === plan.answer ? game : plan.updated;
    const answer = { game, isNew: created !== undefined };
    const receipt = call ? receiptFor(call, answer, this.store.now()) : undefined;
    if (!created && !updated && !deleted && !seeks && !receipt) return answer;
    if (!(await this.store.commit({ created, updated, unlinked, deleted, seeks, receipt, ...scores }))) return null;

    // Nobody hears of a change before it is durable.
    if (deleted) this.feed.announceDeleted(deleted.id, playersOf(deleted));
    for (const changed of [created, updated, unlinked]) if (changed) this.feed.announce(changed);
    if (plan.events?.length) this.options.onFinished(game);
    if (scores.tournament) this.announceRound(scores.tournament);
    return answer;
  }

  private announceRound({ saved, games = [] }: TournamentChange): void {
    for (const game of games) this.feed.announce(game);
    if (saved.roundRobin.state === 'finished') {
      this.feed.players.announceTournament(saved);
      this.options.onTournamentFinished();
    } else {
      void this.feed.players.refreshTournament(saved.id);
    }
  }

  /** A retried change waits in its game's queue, but a creation has no game yet. */
  private async whileHoldingKey<Result>(call: Call, job: () => Promise<Result>): Promise<Result> {
    const key = receiptKey(call);
    if (key === null) return job();
    if (this.creations.has(key)) {
      if (this.creations.get(key) !== call.retry?.request) throw keyReused();
      throw new Refusal('request-in-flight', 'The first request with this key is still running; retry shortly.');
    }
    this.creations.set(key, call.retry?.request);
    return job().finally(() => this.creations.delete(key));
  }
}

function stopping(): StorageUnavailable {
  return new StorageUnavailable('The server is stopping, and nothing was changed; try again shortly.');
}

function checkVersion(game: GameState, intent: Intent, call: Call): void {
  // An offer is made at any time, and must not spoil the other side's move.
  const ignoresOffers = intent === 'move' || intent === 'choose';
  const isMeant = (version: number) => (ignoresOffers ? isSameBoardAs(game, version) : version === game.version);
  const mismatch = (why: string) =>
    new Refusal('version-mismatch', `The game is now at version ${game.version}, ${why}.`);
  if (call.ifVersion?.some(isMeant) === false) {
    throw mismatch('which If-Match does not name; read it again before you change it');
  }
  if (call.excludes(game.version)) throw mismatch('which If-None-Match rules out; leave that header out to change it');
}
