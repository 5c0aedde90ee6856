/* The levels' names live here since `game/` and `engine/` both need them, and may not import each other. */

/**
 * How well the computer plays.
 * - `random`: every legal move is equally likely.
 * - `easy`: takes a win and blocks a loss in one.
 * - `medium`, `hard`: look a fixed way ahead, and can be beaten.
 * - `expert`: perfect on solved boards; elsewhere it searches for `thinkMs`.
 */
export type Level = 'random' | 'easy' | 'medium' | 'hard' | 'expert';
