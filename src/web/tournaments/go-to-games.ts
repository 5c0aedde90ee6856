import { liveGame } from '../state/open-game.js';
import { ownGames } from '../state/own-games.js';
import { ownMark } from '../state/players.js';
import { go, route } from '../state/router.js';

/** The delay before the next tournament game opens: enough to see the result, while its clock already runs. */
const TIME_TO_SEE_A_RESULT_MS = 1500;

/** Opens each new tournament game, since its clock is running. Only once per game, so the player can leave it. */
export function goToTournamentGames(): void {
  const visited = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function nextGame() {
    if (liveGame.value) visited.add(liveGame.value.id);
    const running = ownGames.value.filter((game) => game.turn !== null && ownMark(game) !== null);
    if (running.some(({ id, deadline }) => id === liveGame.value?.id && deadline !== null)) return undefined;
    // A hidden tab is left as it is, unless it was following the tournament.
    const followed =
      route.value.screen === 'tournament' ? route.value.id : liveGame.value?.model.value.game?.tournamentId;
    return running.find(
      ({ id, tournamentId }) => tournamentId && !visited.has(id) && (!document.hidden || tournamentId === followed),
    );
  }

  function goToNextGame() {
    timer = undefined;
    const game = nextGame();
    if (game) go({ screen: 'game', gameId: game.id });
  }

  route.subscribe(nextGame);
  ownGames.subscribe(() => {
    if (nextGame()) timer ??= setTimeout(goToNextGame, liveGame.value ? TIME_TO_SEE_A_RESULT_MS : 0);
  });
}
