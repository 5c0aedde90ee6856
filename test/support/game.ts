import { apply } from '../../src/game/apply.js';
import { nextVersion } from '../../src/game/game.js';
import { startGame } from '../../src/game/start.js';
import { startPosition } from '../../src/rules/position.js';
import { settingsFrom } from '../../src/service/games/settings.js';

/* Games for the state machine alone. Time starts at 0. */

export const HOST = { id: 'host', name: 'Host' };
export const GUEST = { id: 'guest', name: 'Guest' };

export function newGame({ first = '*', ...request } = {}) {
  const settings = settingsFrom(request);
  const host = settings.opponent === 'online' ? HOST : null;
  return startGame('id', { settings, opening: startPosition(settings.rules, first), host }, 0).game;
}

export function started(request = {}) {
  return act(newGame({ opponent: 'online', ...request }), '#', { type: 'join', guest: GUEST }, 0);
}

export function act(before, by, action, now, arrivedAt = now) {
  const { game } = apply(before, by, action, { now, arrivedAt });
  return game === before ? game : nextVersion(game, now);
}

/** Applies steps such as `*4` (a cell), `#draw@2000` (at a time), `*no-draw` and `#white`. */
export function run(game, script) {
  for (const [, by, word, time] of script.matchAll(/([*#])([\w-]+)(?:@(\d+))?/g)) {
    game = act(game, by, actionFor(word), Number(time ?? game.updatedAt));
  }
  return game;
}

function actionFor(word) {
  if (/^\d+$/.test(word)) return { type: 'move', cell: Number(word) };
  if (word.startsWith('no-')) return { type: 'dismiss', kind: word.slice(3) };
  return ['black', 'white', 'placeTwo'].includes(word) ? { type: 'choose', take: word } : { type: word };
}

/** The code with which the state machine or the rules refuse, or null. */
export function codeOf(attempt) {
  try {
    attempt();
    return null;
  } catch (error) {
    if (!error.code && !error.fault) throw error;
    return error.code ?? error.fault;
  }
}
