import type { CellIndex } from '../rules/board.js';
import type { Level } from '../rules/level.js';
import { replay, type Position, type Status } from '../rules/position.js';
import type { Mark, Rules } from '../rules/rules.js';
import type { VariantName } from '../rules/variants.js';

/**
 * Who plays `#`.
 * - `computer`: it replies in the same request as your move.
 * - `local`: a second person at the same client; moves alternate.
 * - `online`: another player with a token, who joins the game.
 */
export type Opponent = 'computer' | 'local' | 'online';

/** What is fixed when a game is created. A setting that does not apply is null. */
export interface Settings {
  variant: VariantName | null;
  rules: Rules;
  opponent: Opponent;
  level: Level | null;
  thinkMs: number | null;
  origin: 0 | 1;
  seed: number | null;
  listed: boolean | null;
  moveSeconds: number | null;
  reservedFor: string | null;
}

/** A player in a game. The store keeps only the id, and looks the name up: null once the player is deleted. */
export interface SeatedPlayer {
  id: string;
  name: string | null;
}

/** An end that the moves do not show. */
export type Ending = 'resignation' | 'timeout' | 'abandoned';

/** All that is known of a game. It is never changed: `apply` returns a new one. Times are milliseconds since 1970. */
export interface GameState {
  id: string;
  version: number;
  settings: Readonly<Settings>;
  /** The side whose mark the first move has. */
  first: Mark;
  moves: CellIndex[];
  status: Status;
  ending: Ending | null;
  /** The host plays `*` and the guest `#`. */
  host: SeatedPlayer | null;
  guest: SeatedPlayer | null;
  /** When the side to move loses on time. */
  deadline: number | null;
  rematchId: string | null;
  rematchOf: string | null;
  createdAt: number;
  updatedAt: number;
}

export function positionOf({ settings, first, moves }: GameState): Position {
  return replay(settings.rules, first, moves);
}

/** However many actions one call applies, they make one new version. */
export function nextVersion(game: GameState, now: number): GameState {
  return { ...game, version: game.version + 1, updatedAt: now };
}
