import { InvalidRecord } from './record.js';

/* A file may hold several games, of which an import takes one. `game` counts from 1. */

/** Where in the file's text one game stands. */
export interface Extent {
  start: number;
  end: number;
}

/** Throws unless `game` picks one of `count` games. `afterword` is added to the message that asks for a choice. */
export function checkChoice(count: number, game: number | undefined, afterword = ''): void {
  if (game === undefined && count > 1) {
    throw new InvalidRecord(`The record holds ${count} games; choose a game from 1 to ${count}.${afterword}`);
  }
  if (game !== undefined && game > count) {
    const [held, choice] = count === 1 ? ['1 game', 'game 1'] : [`${count} games`, `a game from 1 to ${count}`];
    throw new InvalidRecord(`The record holds ${held}, so it has no game ${game}; choose ${choice}.`);
  }
}

/** Counts the games in a text and locates one. `boundary` is a global regex whose matches end where a game starts. */
export function findGame(text: string, boundary: RegExp, game = 1): Extent & { count: number } {
  const found = { start: text.length - text.trimStart().length, end: text.length, count: 1 };
  for (boundary.lastIndex = found.start; boundary.test(text);) {
    found.count++;
    if (found.count === game) found.start = boundary.lastIndex;
    if (found.count === game + 1) found.end = boundary.lastIndex;
  }
  return found;
}

export function chooseGame(text: string, boundary: RegExp, game: number | undefined): Extent {
  const { count, ...extent } = findGame(text, boundary, game);
  checkChoice(count, game);
  return extent;
}
