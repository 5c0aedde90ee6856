import type { GameState } from './game.js';
import { turnOf } from './turns.js';

export function isOverdue({ deadline }: GameState, time: number): boolean {
  return deadline !== null && time >= deadline;
}

/** Sets the clock after an action. Only a change of turn touches it. */
export function keepTime(before: GameState, after: GameState, now: number): GameState {
  const [had, has] = [turnOf(before), turnOf(after)];
  const { moveSeconds } = after.settings;
  if (had === has || moveSeconds === null) return after;
  return { ...after, deadline: has === null ? null : now + moveSeconds * 1000 };
}
