import type { CellIndex } from '../rules/board.js';
import { playAll, startPosition, type Position } from '../rules/position.js';
import type { Rules } from '../rules/rules.js';
import { rulesOf } from '../rules/variants.js';
import { analyse } from './analyse.js';
import { chooseMove } from './choose.js';
import type { Swap2Turn } from './levels.js';
import { judgeAttempt, type Judgement } from './puzzles/judge.js';
import { minePuzzle, type MinedPuzzle } from './puzzles/mine.js';
import { advanceReview } from './review/advance.js';
import type { ReviewProgress } from './review/progress.js';
import type { Computer } from './skill.js';
import { swap2Turn } from './swap2.js';
import type { Analysis } from './verdict.js';

// JIT warm-up: a new thread runs each kind of search briefly, since cold code would use up a short `thinkMs`.
for (const [rules, cells, nodes] of [
  [{}, [112, 98], 20_000],
  [{ rows: 26, cols: 26, maxMarks: 12 }, [112, 98], 300],
  [{ rows: 8, gravity: true }, [112, 97], 2000],
] as const) {
  analyse(playAll(startPosition(rulesOf('gomoku', rules), '*'), cells), { nodes });
}
// So would reading the opening book, which this move does.
chooseMove(startPosition(rulesOf('connect4'), '*'), { level: 'expert', seed: 0, thinkMs: null });

/* What a worker thread offers. `EnginePool` calls these by name. */

export function move(task: { position: Position; opponent: Computer; stop?: Int32Array }): CellIndex {
  return chooseMove(task.position, task.opponent, task.stop);
}

export function swap2(task: { position: Position; opponent: Computer; stop?: Int32Array }): Swap2Turn {
  return swap2Turn(task.position, task.opponent, task.stop);
}

export function analysis(task: { position: Position; thinkMs: number; stop?: Int32Array }): Analysis {
  return analyse(task.position, { ms: task.thinkMs, stop: task.stop });
}

export function puzzle(task: { rules: Rules; winIn: number; seed: string; stop?: Int32Array }): MinedPuzzle | null {
  return minePuzzle(task.rules, task.winIn, task.seed, task.stop);
}

export function attempt(task: { position: Position; movesLeft: number; stop?: Int32Array }): Judgement {
  return judgeAttempt(task.position, task.movesLeft, task.stop);
}

export function review(task: { progress: ReviewProgress; stop?: Int32Array }): ReviewProgress {
  return advanceReview(task.progress, task.stop);
}
