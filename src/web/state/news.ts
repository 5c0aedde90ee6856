import { Store } from '../model/store.js';
import { route, type Route } from './router.js';

/** A sentence about something that is not on the screen, with a link to it. It goes with the next screen. */
export const news = new Store<{ text: string; about?: Route } | null>(null);

route.subscribe(() => news.set(null));
