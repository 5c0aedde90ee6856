import { render } from 'preact';
import { App } from './app.js';
import { ignoreDoubleClicks } from './parts/button.js';
import { followTheAddress } from './state/open-game.js';
import { watchOwnGames } from './state/own-games.js';
import { loadVariants } from './state/settings.js';
import { goToTournamentGames } from './tournaments/go-to-games.js';

/*
 * model/ says what the page knows of a game, and runs without a browser. state/ holds what outlives a screen, words/
 * has the sentences, and parts/ what the screens share. Each of the other folders is one part of the site.
 */

ignoreDoubleClicks();
followTheAddress();
goToTournamentGames();
void loadVariants();
void watchOwnGames();
render(<App />, document.getElementById('app') ?? document.body);
