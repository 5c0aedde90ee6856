import type { GameSummary, Rules, Tournament, VariantName } from '../../client/index.js';

export const VARIANT_NAMES: Record<VariantName, string> = {
  classic: 'Tic-tac-toe',
  vanishing: 'Vanishing marks',
  infinite: 'Infinite tic-tac-toe',
  gomoku8: 'Gomoku 8 × 8',
  gomoku: 'Gomoku 15 × 15',
  standard: 'Standard gomoku',
  renju: 'Renju',
  caro: 'Caro',
  connect4: 'Connect four',
};

export const TOURNAMENT_STATES: Record<Tournament['state'], string> = {
  open: 'Open to join',
  running: 'Under way',
  finished: 'Finished',
};

export const SWAP2 =
  'One side places three stones. The other takes black or white, or places two more and leaves that choice to the first.';

/** The settings that a game and a tournament share. */
type Terms = Pick<
  GameSummary,
  'variant' | 'rules' | 'openingRule' | 'moveSeconds' | 'totalSeconds' | 'incrementSeconds' | 'rated'
>;

/** Spells out the rules and clocks, for someone about to play by them. */
export function describeTerms(terms: Terms): string {
  return listed([describeRules(terms.rules), ...extrasOf(terms)]);
}

/** A short form of `describeTerms` for lists, with a variant's name in place of its rules. */
export function nameTerms(terms: Terms): string {
  return listed([terms.variant ? VARIANT_NAMES[terms.variant] : describeRules(terms.rules), ...extrasOf(terms)]);
}

export function describeRules({
  rows,
  cols,
  winLength,
  overlineWins,
  blockedWins,
  fouls,
  maxMarks,
  vanish,
  gravity,
}: Rules): string {
  const words: Record<Exclude<keyof Rules, 'cols' | 'overlineWins'>, unknown> = {
    rows: `${rows} × ${cols}`,
    winLength: `${overlineWins ? '' : 'exactly '}${winLength} in a row`,
    blockedWins: !blockedWins && 'not blocked at both ends',
    fouls: fouls && "renju's fouls",
    maxMarks: maxMarks && `${maxMarks} marks a side`,
    vanish: vanish && `the oldest goes ${vanish === 'beforeWinCheck' ? 'before' : 'after'} lines count`,
    gravity: gravity && 'discs fall',
  };
  return listed(Object.values(words));
}

function extrasOf({ openingRule, moveSeconds, totalSeconds, incrementSeconds, rated }: Terms) {
  const increment = incrementSeconds ? ` + ${incrementSeconds}\u00a0s a move` : '';
  return [
    openingRule,
    totalSeconds && `${describeDuration(totalSeconds)} each${increment}`,
    moveSeconds && `${totalSeconds ? 'at most ' : ''}${describeDuration(moveSeconds)} a move`,
    rated && 'rated',
  ];
}

function listed(parts: unknown[]): string {
  return parts.filter((part) => typeof part === 'string').join(', ');
}

export function describeDuration(seconds: number): string {
  const pad = (number: number) => String(number).padStart(2, '0');
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

const DATE_AND_TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** When a finished game began, since a rematch changes its `updatedAt`, or when any other was last played. */
export function describeDate({ status, createdAt, updatedAt }: GameSummary): string {
  return DATE_AND_TIME.format(new Date(status === 'C' ? updatedAt : createdAt));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
