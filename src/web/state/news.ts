import { Store } from '../model/store.js';
import { onPlayerChange } from './players.js';
import { route, screenKeyOf } from './router.js';

const MOST_SHOWN = 3;

/** A sentence about something that is not on the screen. */
interface News {
  /** What it is about, such as a game's id. */
  topic: string;
  text: string;
  /** The game that it links to. */
  gameId?: string;
}

/** The latest news of each topic. It goes with the next screen. */
export const news = new Store<News[]>([]);

let screenKey = screenKeyOf(route.value);
route.subscribe(() => {
  if (screenKeyOf(route.value) !== screenKey) news.set([]);
  screenKey = screenKeyOf(route.value);
});
onPlayerChange(() => news.set([]));

/** Replaces the news of a topic. An empty text removes it. */
export function tell(topic: string, text: string, gameId?: string): void {
  const others = news.value.filter((item) => item.topic !== topic);
  news.set(text ? [...others, { topic, text, gameId }].slice(-MOST_SHOWN) : others);
}
