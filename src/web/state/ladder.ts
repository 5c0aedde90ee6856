import type { Game, GameSummary, NewGameRequest, Rules } from '../../client/index.js';
import { loadList, saveStored, sharedStore } from './storage.js';

/* The computer's skill as a ladder. Step 0 is the level `random`, 1 to 20 are the strengths, and the top is `expert`. */

export const TOP_STEP = 21;

const MOST_REMEMBERED = 100;

/** The highest step that this browser has beaten under some rules. */
interface Climb {
  rules: string;
  step: number;
}

export const climbs = sharedStore('ladder', () => loadList<Climb>('ladder', 'rules'));

export function skillAt(step: number): Pick<NewGameRequest, 'level' | 'strength'> {
  return step <= 0 ? { level: 'random' } : step >= TOP_STEP ? { level: 'expert' } : { strength: step };
}

/** Null for an opponent who is not on the ladder. */
export function stepOf({ level, strength }: GameSummary): number | null {
  return strength ?? (level === 'random' ? 0 : level === 'expert' ? TOP_STEP : null);
}

/** The highest step beaten under these rules, or -1. */
export function highestBeaten(rules: Partial<Rules>): number {
  return climbs.value.find((climb) => climb.rules === keyOf(rules))?.step ?? -1;
}

/** Takes note of a game that the player's move has just ended. */
export function noteResult(game: Game): void {
  const step = stepOf(game);
  if (game.status !== '*' || step === null || step <= highestBeaten(game.rules)) return;
  if (isPractice(game)) return;
  const rules = keyOf(game.rules);
  climbs.set([{ rules, step }, ...climbs.value.filter((climb) => climb.rules !== rules)].slice(0, MOST_REMEMBERED));
  saveStored('ladder', climbs.value);
}

/** Marks a game that began in the middle of another, so that winning it climbs no step. */
export function notePractice({ id }: Game): void {
  saveStored('practice', [{ id }, ...practiceGames()].slice(0, MOST_REMEMBERED));
}

export function isPractice(game: Game): boolean {
  return practiceGames().some(({ id }) => id === game.id);
}

function practiceGames(): { id: string }[] {
  return loadList('practice', 'id');
}

/** The same for a game's rules as for those of the form, which leaves out the fields that it cannot change. */
function keyOf({ rows, cols, winLength, maxMarks, overlineWins, gravity, vanish, blockedWins, fouls }: Partial<Rules>) {
  const flags = [overlineWins, gravity, vanish === 'beforeWinCheck', blockedWins === false].map(Boolean);
  return [rows, cols, winLength, maxMarks, fouls, ...flags].join();
}
