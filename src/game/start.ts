import { startPosition, statusOf, type Position, type Status } from '../rules/position.js';
import { other, type Mark } from '../rules/rules.js';
import { transition, type Transition } from './apply.js';
import { fullClock, withTurnBegun } from './clock.js';
import type { Ending, GameState, SeatedPlayer, Settings } from './game.js';

export interface Blueprint {
  settings: Settings;
  opening: Position;
  host: SeatedPlayer | null;
  rematchOf?: string;
  isImported?: boolean;
  /** A tournament seats both players at once. */
  tournament?: { id: string; guest: SeatedPlayer };
  /** How a recorded game ended, where its board does not show that. */
  ending?: { reason: Ending; status: Status } | null;
}

export function startGame(id: string, blueprint: Blueprint, now: number): Transition {
  const { settings, opening, host, rematchOf, isImported = false, tournament, ending } = blueprint;
  const game: GameState = {
    id,
    version: 1,
    settings,
    first: opening.first,
    moves: opening.moves.map((move) => move.cell),
    swap2: settings.openingRule === 'swap2' ? { opener: opening.first, takes: [] } : null,
    status: ending?.status ?? statusOf(opening),
    ending: ending?.reason ?? null,
    host,
    guest: tournament?.guest ?? null,
    deadline: null,
    clock: fullClock(settings),
    offers: null,
    // Neither player made the moves of a tournament's opening.
    underWayPly: tournament ? opening.moves.length + 2 : null,
    ratingChange: null,
    tournamentId: tournament?.id ?? null,
    rematchId: null,
    rematchOf: rematchOf ?? null,
    isImported,
    createdAt: now,
    updatedAt: now,
  };
  return transition(null, withTurnBegun(game, now));
}

/** Sets up a rematch, which the other side starts. Online, whoever asks becomes the host, and so plays `*`. */
export function rematchOf(game: GameState, by: Mark, seed: number | null): Blueprint {
  const { settings, host, guest } = game;
  const begunBy = (first: Mark) => ({ opening: startPosition(settings.rules, first), rematchOf: game.id });
  const began = game.swap2?.opener ?? game.first;
  if (!host || !guest) return { ...begunBy(other(began)), host, settings: { ...settings, seed } };
  const [asker, invitee] = by === '*' ? [host, guest] : [guest, host];
  return {
    ...begunBy(by === began ? '#' : '*'),
    host: asker,
    settings: { ...settings, listed: false, reservedFor: invitee.id },
  };
}
