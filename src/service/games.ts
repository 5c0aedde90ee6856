import { apply, type Action } from '../game/apply.js';
import { nextVersion, type GameState } from '../game/game.js';
import { requireAllowed } from '../game/objections.js';
import { rematchOf, startGame, type Blueprint } from '../game/start.js';
import { isWaitingForGuest, markOf } from '../game/turns.js';
import { IllegalMove } from '../rules/position.js';
import type { Rules } from '../rules/rules.js';
import type { Call } from './call.js';
import type { Computer } from './computer.js';
import { describeFault, playOpening, toCell, type RequestedMove } from './coordinates.js';
import { couldBeId, newId } from './ids.js';
import type { Ledger, Plan } from './ledger.js';
import type { Player } from './model.js';
import { requirePlayer, sideOf } from './permissions.js';
import type { Answer } from './receipts.js';
import { fieldError, invalidRequest, Refusal } from './refusal.js';
import { newSeed, settingsFrom, type GameRequest } from './settings.js';
import type { Store } from './store.js';

/** What can be done with a game. Each method plans its change, and the ledger carries it out. */
export class Games {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly computer: Computer,
  ) {}

  read(id: string): Promise<GameState> {
    return this.ledger.read(id);
  }

  async create(request: GameRequest, call: Call): Promise<Answer> {
    if (request.opponent === 'online') requirePlayer(call.player, 'An online game');
    const settings = settingsFrom(request);
    const opening = playOpening(settings, request.first ?? '*', request.moves ?? []);
    return this.ledger.create(call, async () => {
      if (settings.reservedFor !== null) await this.checkInvitee(settings.reservedFor, call.player);
      return this.planNew({ settings, opening, host: call.player }, call);
    });
  }

  /** Makes a local game of a record. */
  import({ rules, ...record }: { rules: Rules } & Pick<Blueprint, 'opening' | 'ending'>, call: Call): Promise<Answer> {
    const settings = settingsFrom({ opponent: 'local', rules });
    return this.ledger.create(call, () => this.planNew({ ...record, settings, host: call.player }, call));
  }

  act(id: string, action: Exclude<Action, { type: 'move' | 'join' }>, call: Call): Promise<Answer> {
    return this.ledger.change(id, action.type, call, (game) => this.plan(game, action, call));
  }

  move(id: string, move: RequestedMove, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'move', call, async (game) => {
      const mark = markOf(game, game.moves.length);
      if (move.mark !== undefined && move.mark !== mark) {
        requireAllowed('move', game, sideOf(game, call.player));
        throw invalidRequest(fieldError('mark', `must be "${mark}", the mark that is placed next, or be left out`));
      }
      try {
        return await this.plan(game, { type: 'move', cell: toCell(game.settings, move) }, call);
      } catch (error) {
        if (!(error instanceof IllegalMove)) throw error;
        throw new Refusal(error.fault, `The move ${describeFault(game.settings, move, error)}.`);
      }
    });
  }

  join(id: string, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'join', call, (game) => {
      const guest = requirePlayer(call.player, 'Joining a game');
      if (guest.id === game.guest?.id) return { answer: game };
      if (guest.id === game.host?.id && game.settings.opponent === 'online' && game.ending !== 'declined') {
        throw new Refusal('not-available', 'You host this game; give its id to the player who is to join.');
      }
      return this.plan(game, { type: 'join', guest }, call);
    });
  }

  decline(id: string, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'decline', call, async (game) => ({
      ...(await this.plan(game, { type: 'decline' }, call)),
      unlinked: await this.unlink(game),
    }));
  }

  rematch(id: string, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'rematch', call, async (game) => {
      const { player } = call;
      const existing = game.rematchId === null ? null : await this.ledger.find(game.rematchId);
      if (existing) {
        const takesSeat = player && isWaitingForGuest(existing) && existing.settings.reservedFor === player.id;
        return takesSeat ? this.plan(existing, { type: 'join', guest: player }, call) : { answer: existing };
      }

      const by = sideOf(game, player);
      requireAllowed('rematch', { ...game, rematchId: null }, by);
      const plan = await this.planNew(rematchOf(game, by, game.settings.seed === null ? null : newSeed()), call);
      return { ...plan, updated: nextVersion({ ...game, rematchId: plan.answer.id }, this.store.now()) };
    });
  }

  async delete(id: string, call: Call): Promise<void> {
    await this.ledger.change(id, 'delete', call, async (game) => {
      if (game.guest) {
        throw new Refusal('not-available', 'An online game stays once its guest has joined; resign to end it.');
      }
      return { deleted: game, unlinked: await this.unlink(game), answer: game };
    });
  }

  /** Whether the player's clock or their opponent's runs in this game, or with null, in any. */
  isOnClock(playerId: string, id: string | null): Promise<boolean> {
    return id === null || couldBeId(id) ? this.store.isOnClock(playerId, id) : Promise.resolve(false);
  }

  /** The one way to act: apply the caller's action, and let the computer act while it is to. */
  private async plan(before: GameState, action: Action, call: Call): Promise<Plan> {
    const acted = apply(before, sideOf(before, call.player), action, {
      now: this.store.now(),
      arrivedAt: call.arrivedAt,
    });
    if (acted.game === before) return { answer: before };
    const { game, events } = await this.computer.answer(acted, call);
    const updated = nextVersion(game, this.store.now());
    return { updated, answer: updated, events };
  }

  private async planNew(blueprint: Blueprint, call: Call): Promise<Plan> {
    const started = startGame(newId(), blueprint, this.store.now());
    const { game, events } = await this.computer.answer(started, call);
    return { created: game, answer: game, events };
  }

  /** The game that led to a rematch which will not be played, free to have another. */
  private async unlink(rematch: GameState): Promise<GameState | undefined> {
    const earlier = rematch.rematchOf === null ? null : await this.store.findGame(rematch.rematchOf);
    if (earlier?.rematchId !== rematch.id) return undefined;
    return nextVersion({ ...earlier, rematchId: null }, this.store.now());
  }

  private async checkInvitee(id: string, host: Player | null): Promise<void> {
    if (id === host?.id || !couldBeId(id) || !(await this.store.findPlayer(id))) {
      throw invalidRequest(fieldError('reservedFor', 'must be the id of another player, or null'));
    }
  }
}
