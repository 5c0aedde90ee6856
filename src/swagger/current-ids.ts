import { gamesIn, isGame, type Game } from './game.js';
import { read, type ImmutableMap, type System } from './swagger-ui.js';

/*
 * There is one current game and one current tournament, whose ids are filled into every call. An id becomes current
 * when it is typed, or when an answer brings a new one. They are kept in session storage, by the path before the id:
 * a reload keeps them, and another window has its own.
 */

export const GAMES = '/v1/games/';
const TOURNAMENTS = '/v1/tournaments/';

/** Holds the id that a list last made current. */
const LISTED = 'listed';

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useCurrentId(kind: string | null, { React }: System): string | null {
  return React.useSyncExternalStore(subscribe, () => kind && sessionStorage.getItem(kind));
}

export function makeCurrent(kind: string, id: string): void {
  sessionStorage.setItem(kind, id);
  for (const listener of listeners) listener();
}

export function takeTypedId({ target }: Event): void {
  if (!(target instanceof HTMLInputElement) || !target.closest('[data-param-name="id"]')) return;
  const path = target.closest('.opblock')?.querySelector<HTMLElement>('[data-path]')?.dataset.path;
  const kind = kindOf(path ?? '');
  if (kind) makeCurrent(kind, target.value.trim());
}

export async function takeAnsweredId(url: string, answer: unknown): Promise<void> {
  const { pathname } = new URL(url);
  if (pathname.endsWith('/v1/me/games')) return takeTournamentGame(gamesIn(answer));
  const { id, standings } = Object(answer) as { id?: string; standings?: unknown };
  // A call that names the id brings no new one, and another may have become current while it waited.
  if (id === undefined || pathname.includes(id)) return;
  if (standings) makeCurrent(TOURNAMENTS, id);
  if (!isGame(answer) || (pathname.endsWith('/v1/matches') && (await isPlayingLike(answer)))) return;
  sessionStorage.removeItem(LISTED);
  makeCurrent(GAMES, id);
}

/** Only a list brings a tournament's game. Listing the same game again does not replace an id that was typed since. */
function takeTournamentGame(games: Game[]): void {
  const running = games.filter(({ status, tournamentId }) => status === 'C' && tournamentId !== null);
  const game =
    running.find(({ tournamentId }) => tournamentId === sessionStorage.getItem(TOURNAMENTS)) ?? running.at(0);
  if (!game || game.id === sessionStorage.getItem(LISTED)) return;
  sessionStorage.setItem(LISTED, game.id);
  makeCurrent(GAMES, game.id);
}

/** Whether the current game is running, rated or on this match's terms. One search too many must not replace it. */
async function isPlayingLike(match: Game): Promise<boolean> {
  const currentId = sessionStorage.getItem(GAMES);
  const current = currentId ? await read<Game>(GAMES + encodeURIComponent(currentId)) : null;
  const terms = ['opponent', 'variant', 'rated', 'moveSeconds', 'totalSeconds'] as const;
  if (!current?.turn) return false;
  return current.rated || terms.every((term) => current[term] === match[term]);
}

function kindOf(path: string): string | null {
  return [GAMES, TOURNAMENTS].find((kind) => path.startsWith(`${kind}{id}`)) ?? null;
}

interface ParameterRowProps {
  pathMethod: [path: string, method: string];
  rawParam: ImmutableMap;
  onChange(parameter: ImmutableMap, value: string): void;
}

export const fillCurrentIds = {
  wrapComponents: {
    parameterRow: (original: unknown, system: System) => (props: ParameterRowProps) => {
      const id = useCurrentId(props.rawParam.get('name') === 'id' ? kindOf(props.pathMethod[0]) : null, system);
      system.React.useEffect(() => {
        if (id !== null) props.onChange(props.rawParam, id);
      }, [id]);
      return system.React.createElement(original, props);
    },
  },
};
