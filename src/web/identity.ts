import { InarowError, type Client, type GameSummary, type Mark, type NewPlayer } from '../client/index.js';
import { api } from './server.js';

const STORAGE_KEY = 'inarow.players';

/** Every player that this browser has been, latest first: taking a new name must not give up old seats. */
let players: NewPlayer[] = [];

/** Storage may be switched off. The players then last as long as the page. */
function load(): NewPlayer[] {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored) players = (JSON.parse(stored) as NewPlayer[]).filter((player) => player.token);
  } catch {
    // Keep what is in memory.
  }
  return players;
}

function save(latest: NewPlayer[]): void {
  players = latest;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(players));
  } catch {
    // Keep what is in memory.
  }
}

export function lastName(): string {
  return load().at(0)?.name ?? '';
}

/** Makes a call as the player of this name, who is created if need be. */
export async function asPlayer<Result>(name: string, call: (client: Client) => Promise<Result>): Promise<Result> {
  const known = load().find((player) => player.name === name);
  const player = known ?? (await api().createPlayer(name));
  save([player, ...load().filter(({ id }) => id !== player.id)]);
  try {
    return await call(api(player.token));
  } catch (error) {
    if (known && forgetIfUnknown(known, error)) return asPlayer(name, call);
    throw error;
  }
}

/** The online games that this browser's players have yet to finish. */
export async function ownGames(): Promise<GameSummary[]> {
  const gamesOf = async (player: NewPlayer) => {
    try {
      return (await api(player.token).myGames({ status: 'C' })).items;
    } catch (error) {
      if (forgetIfUnknown(player, error)) return [];
      throw error;
    }
  };
  return (await Promise.all(load().map(gamesOf))).flat();
}

/** The server may have forgotten a player, as when its database was replaced. */
function forgetIfUnknown(player: NewPlayer, error: unknown): boolean {
  const isUnknown = error instanceof InarowError && error.code === 'unauthorized';
  if (isUnknown) save(load().filter(({ id }) => id !== player.id));
  return isUnknown;
}

export function playerWithId(id: string | null | undefined): NewPlayer | undefined {
  return load().find((player) => player.id === id);
}

/** The side that this browser plays, and the token for it. Null for a spectator. */
export function seatIn(game: GameSummary): { mark: Mark; token: string | undefined } | null {
  const [host, guest] = [playerWithId(game.host?.id), playerWithId(game.guest?.id)];
  if (game.host && !host && !guest) return null;
  const holdsBoth = game.opponent === 'local' || (host && guest);
  const mark = holdsBoth ? (game.turn ?? '*') : guest ? '#' : '*';
  return { mark, token: (mark === '#' ? (guest ?? host) : host)?.token };
}
