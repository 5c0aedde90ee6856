import { render } from 'preact';
import { App } from './app.js';
import { ignoreDoubleClicks } from './parts/button.js';
import { followRoute } from './state/open-game.js';
import { watchOwnGames } from './state/own-games.js';
import { loadVariants } from './state/settings.js';
import { goToTournamentGames } from './tournaments/go-to-games.js';

/*
 * model/ holds a game's client state, and runs without a browser. state/ holds state shared between screens, words/ the
 * text, and parts/ the shared components. Each other folder is one part of the site.
 */

ignoreDoubleClicks();
followRoute();
goToTournamentGames();
void loadVariants();
void watchOwnGames();
render(<App />, document.getElementById('app') ?? document.body);
