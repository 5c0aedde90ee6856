import type { EnginePool } from '../engine/pool.js';
import type { Point } from '../rules/board.js';
import { IllegalMove, play, startPosition, type Position } from '../rules/position.js';
import { other, type Mark } from '../rules/rules.js';
import type { Call } from './call.js';
import { describeFault, playOpening, toCell } from './coordinates.js';
import {
  isWaitingForGuest,
  newGame,
  positionOf,
  resigned,
  turnOf,
  withGuest,
  withPosition,
  withRematch,
} from './game.js';
import { couldBeId } from './ids.js';
import type { Ledger, Plan } from './ledger.js';
import { requirePlayer, sideOf } from './permissions.js';
import type { Answer } from './receipts.js';
import { fieldError, invalidRequest, Refusal } from './refusal.js';
import { newSeed, settingsFrom, type GameRequest } from './settings.js';
import type { GameRecord, Player, Settings, Store } from './store.js';

/** What can be done with a game. Each method plans its change, and the ledger carries it out. */
export class Games {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly engine: EnginePool,
  ) {}

  read(id: string): Promise<GameRecord> {
    return this.ledger.read(id);
  }

  async create(request: GameRequest, call: Call): Promise<Answer> {
    if (request.opponent === 'online') requirePlayer(call.player, 'An online game');
    const settings = settingsFrom(request);
    const opening = playOpening(settings, settings.first, request.moves ?? []);
    return this.ledger.create(call, async () => {
      if (settings.reservedFor !== null) await this.checkInvitee(settings.reservedFor, call.player);
      return newGame(settings, await this.withReply(settings, opening, call), call.player, Date.now());
    });
  }

  move(id: string, point: Point, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'move', call, async (game) => {
      const turn = requireTurn(game);
      if (sideOf(game, call.player, turn) !== turn) {
        throw new Refusal('not-your-turn', `It is ${turn}'s turn; wait for that move.`);
      }
      const position = await this.withReply(game.settings, playPoint(game, point), call);
      return update(withPosition(game, position, Date.now()));
    });
  }

  undo(id: string, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'undo', call, (game, now) => {
      const { opponent } = game.settings;
      if (opponent === 'online') throw new Refusal('not-available', 'Online games have no undo; play on or resign.');
      if (game.rematchId !== null) {
        throw new Refusal('not-available', 'This game has a rematch; play that, or delete it to undo here.');
      }
      if (game.ending !== null) throw new Refusal('game-over', 'A resignation is final; ask for a rematch.');

      const kept = positionOf(game).moves.findLastIndex(({ mark }) => opponent === 'local' || mark === '*');
      if (kept < 0) throw new Refusal('nothing-to-undo', 'There is no move of yours to take back; make one first.');
      return update(withPosition(game, positionOf({ ...game, moves: game.moves.slice(0, kept) }), now));
    });
  }

  resign(id: string, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'resign', call, (game, now) =>
      update(resigned(game, sideOf(game, call.player, requireTurn(game)), now)),
    );
  }

  join(id: string, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'join', call, (game, now) => {
      const player = requirePlayer(call.player, 'Joining a game');
      if (game.settings.opponent !== 'online') {
        throw new Refusal('not-available', 'Only online games can be joined; create one with opponent "online".');
      }
      if (player.id === game.host?.id) {
        throw new Refusal('not-available', 'You host this game; give its id to the player who is to join.');
      }
      if (player.id === game.guest?.id) return { answer: game };
      if (game.guest) throw new Refusal('seat-taken', 'Another player has joined; find an open game in the lobby.');
      return takeSeat(game, player, now);
    });
  }

  rematch(id: string, call: Call): Promise<Answer> {
    return this.ledger.change(id, 'rematch', call, async (game, now) => {
      if (game.status === 'C') throw new Refusal('game-not-over', 'This game is not over; finish it or resign.');
      const existing = game.rematchId === null ? null : await this.ledger.find(game.rematchId);
      if (existing) {
        const { player } = call;
        const takesSeat = player && isWaitingForGuest(existing) && existing.settings.reservedFor === player.id;
        return takesSeat ? takeSeat(existing, player, now) : { answer: existing };
      }

      requireOpponent(game);
      const { settings, host } = rematchTerms(game, call.player);
      const position = await this.withReply(settings, startPosition(settings.rules, settings.first), call);
      const created = { ...newGame(settings, position, host, Date.now()), rematchOf: game.id };
      return { created, updated: withRematch(game, created.id, created.createdAt), answer: created };
    });
  }

  async delete(id: string, call: Call): Promise<void> {
    await this.ledger.change(id, 'delete', call, async (game, now) => {
      if (game.guest) {
        throw new Refusal('not-available', 'An online game stays once its guest has joined; resign to end it.');
      }
      const earlier = game.rematchOf === null ? null : await this.store.findGame(game.rematchOf);
      const updated = earlier?.rematchId === game.id ? withRematch(earlier, null, now) : undefined;
      return { deleted: game, updated, answer: game };
    });
  }

  /** The position after the computer's move, if one is due. */
  private async withReply({ level, seed, thinkMs }: Settings, position: Position, call: Call): Promise<Position> {
    if (level === null || seed === null || position.result || position.next !== '#') return position;
    return play(position, await this.engine.chooseMove(position, { level, seed, thinkMs }, call));
  }

  private async checkInvitee(id: string, host: Player | null): Promise<void> {
    if (id === host?.id || !couldBeId(id) || !(await this.store.findPlayer(id))) {
      throw invalidRequest(fieldError('reservedFor', 'must be the id of another player, or null'));
    }
  }
}

function update(game: GameRecord): Plan {
  return { updated: game, answer: game };
}

function takeSeat(game: GameRecord, player: Player, now: number): Plan {
  requireOpponent(game);
  return update(withGuest(game, player, now));
}

/** A game against a deleted player could only be lost or left. */
function requireOpponent({ host, guest }: GameRecord): void {
  if (host?.name === null || guest?.name === null) {
    throw new Refusal('not-available', 'The other player has been deleted; find an open game in the lobby.');
  }
}

function requireTurn(game: GameRecord): Mark {
  const turn = turnOf(game);
  if (turn !== null) return turn;
  if (game.status !== 'C') throw gameOver(game);
  throw new Refusal('game-not-started', 'This game has no guest yet; wait until a player joins.');
}

function gameOver({ status }: GameRecord): Refusal {
  const result = status === 'Q' ? 'it is a draw' : `${status} won`;
  return new Refusal('game-over', `This game is over: ${result}. Ask for a rematch, or create a new game.`);
}

function playPoint(game: GameRecord, point: Point): Position {
  try {
    return play(positionOf(game), toCell(game.settings, point));
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    throw new Refusal(error.fault, `The move ${describeFault(game.settings, point, error)}.`);
  }
}

/** Whoever moved second moves first. Online the caller hosts, so a guest who asks also changes marks. */
function rematchTerms({ settings, host, guest }: GameRecord, caller: Player | null) {
  const first = other(settings.first);
  if (!host || !guest)
    return { host, settings: { ...settings, first, seed: settings.seed === null ? null : newSeed() } };
  return caller?.id === host.id
    ? { host, settings: { ...settings, first, listed: false, reservedFor: guest.id } }
    : { host: guest, settings: { ...settings, listed: false, reservedFor: host.id } };
}
