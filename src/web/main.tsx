import { render } from 'preact';
import { App } from './app.js';
import { watchSearch } from './online/search.js';
import { watchGames } from './online/watch-games.js';
import { ignoreDoubleClicks } from './parts/button.js';
import { followRoute } from './state/open-game.js';
import { watchOwnGames } from './state/own-games.js';
import { loadVariants } from './state/settings.js';

/*
 * model/ holds a game's client state, and runs without a browser. state/ holds state shared between screens, words/ the
 * text, and parts/ the shared components. Each other folder is one part of the site.
 */

ignoreDoubleClicks();
followRoute();
watchGames();
watchSearch();
void loadVariants();
void watchOwnGames();
render(<App />, document.getElementById('app') ?? document.body);
