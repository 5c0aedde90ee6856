import { startPosition, statusOf, type Position } from '../rules/position.js';
import { other, type Mark } from '../rules/rules.js';
import { transition, type Transition } from './apply.js';
import type { GameState, SeatedPlayer, Settings } from './game.js';

/** What a game is made from. */
export interface Blueprint {
  settings: Settings;
  opening: Position;
  host: SeatedPlayer | null;
  rematchOf?: string;
}

export function startGame(id: string, { settings, opening, host, rematchOf }: Blueprint, now: number): Transition {
  return transition(null, {
    id,
    version: 1,
    settings,
    first: opening.first,
    moves: opening.moves.map((move) => move.cell),
    status: statusOf(opening),
    ending: null,
    host,
    guest: null,
    deadline: null,
    rematchId: null,
    rematchOf: rematchOf ?? null,
    createdAt: now,
    updatedAt: now,
  });
}

/** Whoever moved second moves first. Online the side that asks hosts, so a guest who asks also changes marks. */
export function rematchOf(game: GameState, by: Mark, seed: number | null): Blueprint {
  const { settings, host, guest } = game;
  const blueprint = (first: Mark) => ({ opening: startPosition(settings.rules, first), rematchOf: game.id });
  const began = game.first;
  if (!host || !guest) return { ...blueprint(other(began)), host, settings: { ...settings, seed } };
  const [asker, invitee] = by === '*' ? [host, guest] : [guest, host];
  return {
    ...blueprint(by === began ? '#' : '*'),
    host: asker,
    settings: { ...settings, listed: false, reservedFor: invitee.id },
  };
}
