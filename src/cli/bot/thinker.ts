import type { Game } from '../../client/index.js';
import type { Swap2Turn } from '../../engine/levels.js';
import type { Position } from '../../rules/position.js';

export type Terms = Pick<Game, 'rules' | 'openingRule'>;

export interface ThinkRequest {
  gameId: string;
  position: Position;
  /** Whether to open or to choose in swap2, and not just to move. */
  isSwap2: boolean;
  thinkMs: number;
  /** What is left on the bot's clock for the whole game, if it has one. */
  leftMs: number | null;
  /** Aborts when an answer would be of no more use. */
  signal: AbortSignal;
}

/** A choice if one is due, and then the stones to place. An ordinary move is one stone. */
export type Plan = Swap2Turn;

/** Where a bot's moves come from: Inarow's engine, or another program. */
export interface Thinker {
  /** How many requests the thinker handles at once. Any more are queued. */
  readonly capacity: number;
  /** Starts up, before any game clock runs. */
  start(): Promise<void>;
  /** Gets ready for one game. Returns why the thinker cannot play it, or null. */
  prepare(gameId: string, terms: Terms): Promise<string | null>;
  think(request: ThinkRequest): Promise<Plan>;
  /** Frees a game's resources. `think` may still be called for that game later. */
  release(gameId: string): void;
  close(): Promise<void>;
}
