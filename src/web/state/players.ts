import { InarowError, type Client, type NewPlayer } from '../../client/index.js';
import { randomKey } from '../model/retry.js';
import { Store } from '../model/store.js';
import { api } from './server.js';
import { loadList, loadStored, saveStored, sharedStore } from './storage.js';

/** The players of this browser. One is forgotten only by signing out, since a token cannot be recovered. */
interface Players {
  /** The only one whom the page shows and acts for. */
  current: NewPlayer | null;
  others: NewPlayer[];
  /** The server does not know the current one. They may be deleted, or it may be on the wrong database today. */
  isUnknown: boolean;
}

export const players = sharedStore('players', storedPlayers);

/** Whether the server has just refused a new player for want of the right key. */
export const needsSignupKey = new Store(false);

/** The names of the form fields that make a new player. */
export const SIGN_UP_FIELDS = { name: 'playerName', key: 'signupKey' };

/** The page chooses the next player's token, so that a retry after a lost answer makes no second player. */
let nextToken = randomKey();

/** One stored list holds them all, so that tabs see one change. Its first item is the current player, or null. */
function storedPlayers(): Players {
  const [stored, all] = [loadStored('players'), loadList<NewPlayer>('players', 'token')];
  const current = Array.isArray(stored) && stored[0] === null ? null : (all.at(0) ?? null);
  return { current, others: all.filter((player) => player !== current), isUnknown: false };
}

function save(current: NewPlayer | null, replacedId: string | undefined): void {
  // Another tab may have stored a player a moment ago.
  const all = [storedPlayers(), players.value].flatMap((known) => [known.current ?? [], known.others].flat());
  const others = all.filter(({ id }, index) => id !== replacedId && all.findIndex((each) => each.id === id) === index);
  saveStored('players', [current, ...others]);
  players.set({ current, others, isUnknown: false });
}

export function makeCurrent(player: NewPlayer): void {
  save(player, player.id);
}

/** Forgets the current player. Nobody takes their place, or the next person here would be someone else. */
export function signOut(): void {
  save(null, players.value.current?.id);
}

export function isMe(id: string | null | undefined): boolean {
  return typeof id === 'string' && id === players.value.current?.id;
}

/** A client with the current player's token. */
export function myClient(): Client {
  return api(players.value.current?.token);
}

/** The current player, unless the server does not know them. */
export function knownPlayer({ current, isUnknown } = players.value): NewPlayer | null {
  return isUnknown ? null : current;
}

/** A client for what anyone may read. With a token, a class at one address does not share one rate limit. */
export function readerClient(): Client {
  return api(knownPlayer()?.token);
}

/**
 * Calls `listener` whenever another player, or nobody, becomes the current one. `isHandover` is false if there was no
 * known player before, as when a form makes the first one: what is under way then goes on.
 */
export function onPlayerChange(listener: (isHandover: boolean) => void): void {
  let before = players.value;
  players.subscribe(() => {
    const last = before;
    before = players.value;
    if (before.current?.id !== last.current?.id) listener(knownPlayer(last) !== null);
  });
}

/** A counter that rises with each handover, so that the screen starts afresh for the next player. */
export const handovers = new Store(0);

onPlayerChange((isHandover) => isHandover && handovers.set(handovers.value + 1));

export async function createPlayer(form: FormData, signal: AbortSignal): Promise<void> {
  const typed = (field: string) => (form.get(field) as string | null)?.trim();
  const [name = '', signupKey] = [typed(SIGN_UP_FIELDS.name), typed(SIGN_UP_FIELDS.key)];
  try {
    const player = await api().createPlayer({ name, token: nextToken, signupKey }, { signal });
    // An earlier call, whose answer was lost, may have made this player under another name.
    if (player.name !== name) player.name = (await api(player.token).rename(name, { signal })).name;
    nextToken = randomKey();
    needsSignupKey.set(false);
    makeCurrent(player);
  } catch (error) {
    if (error instanceof InarowError && error.code === 'forbidden') needsSignupKey.set(true);
    throw error;
  }
}

/** A client for the player who sends a form: the current one, or a new one if the form has asked for a name. */
export async function clientOfSender(form: FormData, signal: AbortSignal): Promise<Client> {
  // An earlier attempt at the same call may have made the player.
  if (form.has(SIGN_UP_FIELDS.name) && !knownPlayer()) await createPlayer(form, signal);
  return myClient();
}

/** Asks the server about the current player, whom another device may have renamed or deleted. */
export async function refreshPlayer(signal: AbortSignal): Promise<void> {
  const before = players.value;
  const { current, isUnknown } = before;
  if (!current) return;
  const profile = await myClient().me({ signal }).catch(unlessUnknown);
  if (players.value !== before) return;
  if (profile && profile.name !== current.name) makeCurrent({ ...current, name: profile.name });
  else if (isUnknown !== (profile === null)) players.set({ ...before, isUnknown: profile === null });
}

function unlessUnknown(error: unknown): null {
  if (error instanceof InarowError && error.code === 'unauthorized') return null;
  throw error;
}
