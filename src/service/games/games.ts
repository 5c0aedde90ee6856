import type { EnginePool } from '../../engine/pool.js';
import { withRematch, type GameState } from '../../game/game.js';
import { requireAllowed } from '../../game/objections.js';
import { isSameBoardAs } from '../../game/offers.js';
import { rematchOf, startGame, type Blueprint } from '../../game/start.js';
import { isWaitingForGuest } from '../../game/turns.js';
import { couldBeId, newId } from '../ids.js';
import type { Call } from '../ledger/call.js';
import type { Ledger, Lock, Plan } from '../ledger/ledger.js';
import { fieldError, invalidRequest, Refusal } from '../refusal.js';
import type { Store } from '../store.js';
import { applyRequest, type ActionRequest } from './actions.js';
import type { Clocks } from './clocks.js';
import { withComputerReply } from './computer.js';
import { playOpening } from './coordinates.js';
import { authorise, requirePlayer, sideOf } from './permissions.js';
import type { NewGameRequest } from './requests.js';
import { planUpdate, type GameAnswer } from './results.js';
import { newSeed, settingsFrom } from './settings.js';

export type GameChange = ActionRequest | { type: 'rematch' } | { type: 'delete' };

/** Creating, reading and changing games. */
export class Games {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly clocks: Clocks,
    private readonly engine: EnginePool,
    /** How many changes one client may have waiting on one game. */
    private readonly maxWaitingChanges: number,
  ) {}

  async read(id: string): Promise<GameState> {
    return (await this.clocks.findSettled(id)) ?? notFound();
  }

  async create(request: NewGameRequest, call: Call): Promise<GameAnswer> {
    if (request.opponent === 'online') requirePlayer(call.player, 'An online game');
    if (typeof request.tag === 'string') requirePlayer(call.player, 'A game with a tag');
    const settings = settingsFrom(request);
    const opening = playOpening(settings, request.first ?? '*', request.moves ?? []);
    return this.createFrom({ settings, opening, host: call.player }, call);
  }

  createFrom(blueprint: Blueprint, call: Call): Promise<GameAnswer> {
    return this.ledger.run(call, {
      load: () => blueprint,
      plan: async ({ settings: { reservedFor }, host }) => {
        if (reservedFor !== null) await this.checkInvitee(reservedFor, host?.id);
        return this.planNew(blueprint, call);
      },
    });
  }

  /** Makes a move or any other change to a game. The checks come in the order in which the API reports errors. */
  async change(id: string, request: GameChange, call: Call): Promise<GameAnswer> {
    if (!couldBeId(id)) notFound();
    this.requireRoomInQueue(id, call);
    return this.ledger.run(call, {
      lock: id,
      load: async () => {
        const game = (await this.store.games.find(id)) ?? notFound();
        authorise(request.type, game, call.player);
        return game;
      },
      plan: async (game, lock) => {
        const postponement = this.clocks.postponementOf(game, call.arrivedAt);
        if (postponement) return postponement;
        checkVersion(game, request, call);
        if (request.type === 'rematch') return this.planRematch(game, call, lock);
        if (request.type === 'delete') return this.planDeletion(game);

        const acted = applyRequest(game, request, call, this.store.now());
        if (acted.game === game) return { answer: { game, isNew: false } };
        const replied = await withComputerReply(acted, this.engine, call);
        const { commit, answer } = await planUpdate(this.store, replied, lock);
        const unlinked = request.type === 'decline' ? await this.withoutRematch(game) : undefined;
        return { commit: { ...commit, unlinked }, answer };
      },
    });
  }

  private async planNew(blueprint: Blueprint, call: Call): Promise<Plan<GameAnswer>> {
    const started = startGame(newId(), blueprint, this.store.now());
    const { game, events } = await withComputerReply(started, this.engine, call);
    return { commit: { created: game, ended: events.length > 0 ? game : undefined }, answer: { game, isNew: true } };
  }

  private async planRematch(game: GameState, call: Call, lock: Lock): Promise<Plan<GameAnswer>> {
    const existing = game.rematchId === null ? null : await this.clocks.findSettled(game.rematchId);
    if (existing) {
      const takesSeat = isWaitingForGuest(existing) && existing.settings.reservedFor === call.player?.id;
      if (!takesSeat) return { answer: { game: existing, isNew: false } };
      return planUpdate(this.store, applyRequest(existing, { type: 'join' }, call, this.store.now()), lock);
    }

    const by = sideOf(game, call.player);
    requireAllowed('rematch', { ...game, rematchId: null }, by);
    const seed = game.settings.seed === null ? null : newSeed();
    const { commit, answer } = await this.planNew(rematchOf(game, by, seed), call);
    const updated = withRematch(game, answer.game.id, this.store.now());
    return { commit: { ...commit, updated }, answer };
  }

  private async planDeletion(game: GameState): Promise<Plan<GameAnswer>> {
    if (game.guest) {
      throw new Refusal('not-available', 'An online game stays once its guest has joined; resign to end it.');
    }
    return { commit: { deleted: game, unlinked: await this.withoutRematch(game) }, answer: { game, isNew: false } };
  }

  /** For a rematch that is declined or deleted: the game before it, with `rematchId` cleared to allow another. */
  private async withoutRematch(rematch: GameState): Promise<GameState | undefined> {
    const earlier = rematch.rematchOf === null ? null : await this.store.games.find(rematch.rematchOf);
    if (earlier?.rematchId !== rematch.id) return undefined;
    return withRematch(earlier, null, this.store.now());
  }

  private async checkInvitee(id: string, hostId: string | undefined): Promise<void> {
    if (id === hostId || !couldBeId(id) || !(await this.store.players.find(id))) {
      throw invalidRequest(fieldError('reservedFor', 'must be the id of another player, or null'));
    }
  }

  private requireRoomInQueue(id: string, call: Call): void {
    if (this.ledger.countWaiting(id, call) < this.maxWaitingChanges) return;
    throw new Refusal(
      'too-many-changes',
      `You already have ${this.maxWaitingChanges} changes waiting on this game; wait for their answers.`,
    );
  }
}

function notFound(): never {
  throw new Refusal('game-not-found', 'No game has this id; check it, or create a game with POST /v1/games.');
}

function checkVersion(game: GameState, { type }: GameChange, call: Call): void {
  // An offer or an outage can come at any time, and must not make If-Match fail for a move.
  const isMove = type === 'move' || type === 'choose';
  const isMeant = (version: number) => (isMove ? isSameBoardAs(game, version) : version === game.version);
  const mismatch = (why: string) =>
    new Refusal('version-mismatch', `The game is now at version ${game.version}, ${why}.`);
  if (call.ifVersion?.some(isMeant) === false) {
    throw mismatch('which If-Match does not name; read it again before you change it');
  }
  if (call.excludes(game.version)) throw mismatch('which If-None-Match rules out; leave that header out to change it');
}
