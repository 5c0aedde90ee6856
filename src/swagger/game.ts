/* What this page reads of a game, and says about it. */

export interface Game {
  id: string;
  version: number;
  status: 'C' | 'Q' | '*' | '#';
  turn: '*' | '#' | null;
  board: string[];
  /** Missing in a list. */
  moves?: unknown[];
  choices: string[];
  outcome: { reason: string } | null;
  rules: { gravity?: boolean };
  opponent: 'computer' | 'local' | 'online';
  host: { id: string } | null;
  guest: { id: string } | null;
  tournamentId: string | null;
  variant: string | null;
  rated: boolean;
  moveSeconds: number | null;
  totalSeconds: number | null;
}

const ENDS_WITHOUT_RESULT: Partial<Record<string, string>> = {
  declined: 'The challenge was declined, so there is no game.',
  abandoned: 'The game was abandoned, and counts for nobody.',
};

const WAYS_TO_WIN: Partial<Record<string, string>> = { timeout: ' on time', resignation: ' by resignation' };

export function isGame(value: unknown): value is Game {
  const { version, board } = Object(value) as Partial<Game>;
  return version !== undefined && board !== undefined;
}

/** The games of an answer that is a list of them. */
export function gamesIn(answer: unknown): Game[] {
  return (Object(answer) as { items?: unknown[] }).items?.filter(isGame) ?? [];
}

export function describeStatus(game: Game): string {
  const { status, turn, choices, outcome } = game;
  const reason = outcome?.reason ?? '';
  if (status === 'Q') return ENDS_WITHOUT_RESULT[reason] ?? 'It is a draw.';
  if (status !== 'C') return `${nameOf(status, game)} won${WAYS_TO_WIN[reason] ?? ''}.`;
  if (turn === null) return 'The game waits for a guest.';
  return `${nameOf(turn, game)} to ${choices.length > 0 ? 'choose a colour' : 'move'}.`;
}

/** Which side is the caller's. Anyone may play a game that has no host. */
export function describeSeat(game: Game, playerId: string | null): string {
  const { host, guest, opponent } = game;
  if (!host || host.id === playerId) return `You play ${opponent === 'local' ? 'both sides' : nameOf('*', game)}.`;
  if (guest?.id === playerId) return `You play ${nameOf('#', game)}.`;
  return !guest && opponent === 'online' && game.status === 'C'
    ? `Its guest will play ${nameOf('#', game)}.`
    : 'You have no seat in it.';
}

/** A side by its mark, and by how the picture draws it. */
function nameOf(mark: '*' | '#', { rules }: Game): string {
  const figures = rules.gravity ? { '*': 'red', '#': 'yellow' } : { '*': 'crosses', '#': 'circles' };
  return `${mark} (${figures[mark]})`;
}
