import {
  InarowError,
  type ActionName,
  type Client,
  type Game,
  type GameSummary,
  type Mark,
  type NewPlayer,
} from '../../client/index.js';
import { randomKey, tryOnce } from '../model/retry.js';
import { Store } from '../model/store.js';
import { api } from './server.js';
import { loadList, onStoredByOtherTab, saveStored } from './storage.js';

/**
 * Every player stored in this browser, the current one first. None is ever dropped: a token cannot be recovered, and a
 * server that refuses it today may only be on the wrong database.
 */
export const players = new Store(storedPlayers());

/** The name typed in the page's forms. On its next use, it creates the first player or renames the current one. */
export const chosenName = new Store(currentName());

/** The typed sign-up key. Null until the server has asked for one. */
export const signupKey = new Store<string | null>(null);

/** The page chooses the next player's token, so that a retry after a lost answer makes no second player. */
let nextToken = randomKey();

onStoredByOtherTab('players', () => setPlayers(storedPlayers()));

function storedPlayers(): NewPlayer[] {
  return loadList<NewPlayer>('players', 'token');
}

function currentName(): string {
  return players.value.at(0)?.name ?? '';
}

function setPlayers(all: NewPlayer[]): void {
  const nameBefore = currentName();
  players.set(all);
  if (currentName() !== nameBefore) chosenName.set(currentName());
}

export function makeCurrent(player: NewPlayer): void {
  // Another tab may have stored a player a moment ago.
  const all = [player, ...storedPlayers(), ...players.value];
  setPlayers(all.filter(({ id }, index) => all.findIndex((earlier) => earlier.id === id) === index));
  saveStored('players', players.value);
}

export async function createPlayer(name: string, signal: AbortSignal): Promise<NewPlayer> {
  try {
    const request = { name: name.trim(), token: nextToken, signupKey: signupKey.value?.trim() };
    const player = await api().createPlayer(request, { signal });
    // An earlier call, whose answer was lost, may have made this player under another name.
    if (player.name !== request.name) player.name = (await api(player.token).rename(request.name, { signal })).name;
    nextToken = randomKey();
    signupKey.set(null);
    makeCurrent(player);
    return player;
  } catch (error) {
    if (error instanceof InarowError && error.code === 'forbidden') signupKey.set(signupKey.value ?? '');
    throw error;
  }
}

/** Makes a call as the current player, under `chosenName`. Creates a player only if the server knows none of ours. */
export async function asPlayer<Result>(
  signal: AbortSignal,
  call: (client: Client) => Promise<Result>,
): Promise<Result> {
  const name = chosenName.value.trim();
  // A stored namesake is the same person, made while the server was on another database.
  for (const player of players.value.filter((known) => known.name === currentName())) {
    const client = api(player.token);
    try {
      if (name !== player.name) makeCurrent({ ...player, name: (await client.rename(name, { signal })).name });
      const result = await call(client);
      if (players.value.at(0)?.id !== player.id) makeCurrent(player);
      return result;
    } catch (error) {
      if (!isUnknownPlayer(error)) throw error;
    }
  }
  return call(api((await createPlayer(name, signal)).token));
}

/** Reads the current player's name, which another device may have changed. */
export async function refreshName(): Promise<void> {
  const player = players.value.at(0);
  if (!player) return;
  const outcome = await tryOnce((options) => api(player.token).me(options));
  if ('answer' in outcome && players.value.at(0) === player && outcome.answer.name !== player.name) {
    makeCurrent({ ...player, name: outcome.answer.name });
  }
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

/** Whether the server would take this call from this browser's side of the game. */
export function may(game: Game, action: ActionName): boolean {
  const mark = ownMark(game);
  return mark !== null && game.actionsFor[mark === '#' && game.guest ? 'guest' : 'host'].includes(action);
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
