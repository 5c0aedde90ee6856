import { playAll, startPosition, statusOf, type Position, type Status } from '../rules/position.js';
import { other, type Mark } from '../rules/rules.js';
import { newId } from './ids.js';
import type { Commit, Ending, GameRecord, SeatRecord, Settings } from './store.js';

/* The steps in a game's life. Each gives the next version of the record and changes nothing itself. */

export function positionOf({ settings, moves }: GameRecord): Position {
  return playAll(startPosition(settings.rules, settings.first), moves);
}

export function isWaitingForGuest(game: GameRecord): boolean {
  return game.settings.opponent === 'online' && game.guest === null;
}

/** Null when nobody may move. */
export function turnOf(game: GameRecord): Mark | null {
  if (game.status !== 'C' || isWaitingForGuest(game)) return null;
  const { first } = game.settings;
  return game.moves.length % 2 === 0 ? first : other(first);
}

export function isOverdue(game: GameRecord, now: number): boolean {
  return game.deadline !== null && now >= game.deadline;
}

export function newGame(settings: Settings, position: Position, host: SeatRecord | null, now: number): GameRecord {
  return withTurn({
    id: newId(),
    version: 1,
    settings,
    moves: position.moves.map((move) => move.cell),
    ending: null,
    status: statusOf(position),
    toMove: 'nobody',
    host,
    guest: null,
    deadline: null,
    rematchId: null,
    rematchOf: null,
    createdAt: now,
    updatedAt: now,
  });
}

export function withPosition(game: GameRecord, position: Position, now: number): GameRecord {
  return revise(game, { moves: position.moves.map((move) => move.cell), status: statusOf(position) }, now);
}

export function withGuest(game: GameRecord, guest: SeatRecord, now: number): GameRecord {
  return revise(game, { guest }, now);
}

/** Only a finished game has a rematch, so no clock restarts. */
export function withRematch(game: GameRecord, rematchId: string | null, now: number): GameRecord {
  return revise(game, { rematchId }, now);
}

export function resigned(game: GameRecord, loser: Mark, now: number): GameRecord {
  return ended(game, 'resignation', other(loser), now);
}

export function timedOut(game: GameRecord, now: number): GameRecord {
  if (game.moves.length < 2) return ended(game, 'abandoned', 'Q', now);
  return ended(game, 'timeout', game.toMove === 'host' ? '#' : '*', now);
}

/** What a game that has just ended adds to its players' records. */
export function resultsOf({ host, guest, status, ending }: GameRecord): Commit['results'] {
  if (!host || !guest || ending === 'abandoned') return [];
  const resultFor = (mark: Mark) => (status === 'Q' ? 'draws' : status === mark ? 'wins' : 'losses');
  return [
    { playerId: host.id, result: resultFor('*') },
    { playerId: guest.id, result: resultFor('#') },
  ];
}

function ended(game: GameRecord, ending: Ending, status: Status, now: number): GameRecord {
  return revise(game, { ending, status }, now);
}

function revise(game: GameRecord, changes: Partial<GameRecord>, now: number): GameRecord {
  return withTurn({ ...game, ...changes, version: game.version + 1, updatedAt: now });
}

/** Sets whose move it is, and starts their clock. */
function withTurn(game: GameRecord): GameRecord {
  const { opponent, moveSeconds } = game.settings;
  const turn = turnOf(game);
  if (turn === null) return { ...game, toMove: 'nobody', deadline: null };
  return {
    ...game,
    toMove: turn === '#' && opponent === 'online' ? 'guest' : 'host',
    deadline: moveSeconds === null ? null : game.updatedAt + moveSeconds * 1000,
  };
}
