import { InarowError, type Client, type GameSummary, type Mark, type NewPlayer } from '../../client/index.js';
import { Store } from '../model/store.js';
import { api } from './server.js';
import { loadStored, saveStored } from './storage.js';

/**
 * Every player created in this browser, the current one first. None is ever dropped: a token cannot be recovered, and a
 * server that refuses it today may only be on the wrong database.
 */
export const players = new Store(storedPlayers());

/** The name typed in the page's forms. A player is created for it on first use. */
export const chosenName = new Store(players.value.at(0)?.name ?? '');

addEventListener('storage', ({ key }) => key === 'inarow.players' && players.set(storedPlayers()));

function storedPlayers(): NewPlayer[] {
  const stored = loadStored('players');
  if (!Array.isArray(stored)) return [];
  return (stored as (Partial<NewPlayer> | null)[]).filter((player): player is NewPlayer => Boolean(player?.token));
}

function makeCurrent(player: NewPlayer): void {
  if (players.value.at(0)?.id === player.id) return;
  // Another tab may have stored a player a moment ago.
  const all = [player, ...players.value, ...storedPlayers()];
  players.set(all.filter(({ id }, index) => all.findIndex((earlier) => earlier.id === id) === index));
  saveStored('players', players.value);
}

/** Makes a call as the player named `chosenName`, creating one if no stored token for that name works. */
export async function asPlayer<Result>(
  signal: AbortSignal,
  call: (client: Client) => Promise<Result>,
): Promise<Result> {
  const name = chosenName.value.trim();
  for (const player of players.value.filter((known) => known.name === name)) {
    try {
      const result = await call(api(player.token));
      makeCurrent(player);
      return result;
    } catch (error) {
      if (!isUnknownPlayer(error)) throw error;
    }
  }
  const player = await api().createPlayer(name, { signal });
  // The server may have normalised the name, and the next call finds this player by it.
  chosenName.set(player.name);
  makeCurrent(player);
  return call(api(player.token));
}

/** Runs `ask` for each of this browser's players that the server knows, and joins the results. */
export async function askAsEachPlayer<Item>(ask: (client: Client) => Promise<Item[]>): Promise<Item[]> {
  const askAs = ({ token }: NewPlayer) =>
    ask(api(token)).catch((error: unknown) => {
      if (isUnknownPlayer(error)) return [];
      throw error;
    });
  return (await Promise.all(players.value.map(askAs))).flat();
}

function isUnknownPlayer(error: unknown): boolean {
  return error instanceof InarowError && error.code === 'unauthorized';
}

export function ownPlayer(id: string | null | undefined): NewPlayer | undefined {
  return players.value.find((player) => player.id === id);
}

/** The side that this browser plays. Null for a spectator. */
export function ownMark({ host, guest, opponent, turn }: GameSummary): Mark | null {
  const [isHost, isGuest] = [!host || ownPlayer(host.id), ownPlayer(guest?.id)];
  if (isHost && (isGuest || opponent === 'local')) return turn ?? '*';
  return isHost ? '*' : isGuest ? '#' : null;
}

/** A client with the token of this browser's player in the game, or of the one that it is reserved for. */
export function clientFor(game: GameSummary | null): Client {
  if (!game) return api();
  const seat = ownMark(game) === '#' ? (game.guest ?? game.host) : game.host;
  return api((ownPlayer(seat?.id) ?? ownPlayer(game.reservedFor))?.token);
}

export function isWaiting({ status, turn }: GameSummary): boolean {
  return status === 'C' && turn === null;
}

/** Whether a game waits for one of this browser's players, as a challenge or a rematch. */
export function isChallenge(game: GameSummary): boolean {
  return isWaiting(game) && ownPlayer(game.reservedFor) !== undefined;
}
