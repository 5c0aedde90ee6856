import type { GameSummary } from '../../client/index.js';
import { news, tell } from '../state/news.js';
import { liveGame } from '../state/open-game.js';
import { ownGames } from '../state/own-games.js';
import { onPlayerChange } from '../state/players.js';
import { go, route } from '../state/router.js';
import { isWaiting, ownMark } from '../state/seats.js';
import { describeElsewhere } from '../words/news.js';

/** The delay before the next game opens: enough to see the last result, while the new clock already runs. */
const TIME_TO_SEE_A_RESULT_MS = 1500;

/** The player's own games that were seen waiting for an opponent. */
const awaited = new Set<string>();
/** Running games that have been open. Each opens by itself only once, so that the player can leave it. */
const visited = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Opens each game that starts while the player is elsewhere, and reports how the others end, and their offers. */
export function watchGames(): void {
  onPlayerChange(() => [awaited, visited].forEach((ids) => ids.clear()));
  route.subscribe(nextGame);
  let before = ownGames.value;
  ownGames.subscribe(() => {
    for (const game of ownGames.value) {
      const earlier = before.find(({ id }) => id === game.id);
      const isShown = route.value.screen === 'game' && route.value.gameId === game.id;
      const text = earlier && !isShown ? describeElsewhere(game, earlier) : '';
      if (text) tell(game.id, text, game.id);
      if (isWaiting(game) && ownMark(game)) awaited.add(game.id);
    }
    before = ownGames.value;
    const showsResult = Boolean(liveGame.value?.model.value.game?.outcome);
    if (nextGame()) timer ??= setTimeout(goToNextGame, showsResult ? TIME_TO_SEE_A_RESULT_MS : 0);
  });
}

function nextGame(): GameSummary | undefined {
  const running = ownGames.value.filter((game) => game.turn !== null && ownMark(game) !== null);
  const open = running.find(({ id }) => id === liveGame.value?.id);
  if (open) visited.add(open.id);
  if (open?.deadline) return undefined;
  // A hidden tab is left as it is, unless it was following the game's tournament.
  const followed =
    route.value.screen === 'tournament' ? route.value.id : liveGame.value?.model.value.game?.tournamentId;
  const hasStarted = ({ id, tournamentId }: GameSummary) =>
    tournamentId ? !document.hidden || tournamentId === followed : !document.hidden && awaited.has(id);
  return running.find((game) => !visited.has(game.id) && hasStarted(game));
}

function goToNextGame(): void {
  timer = undefined;
  const game = nextGame();
  if (!game) return;
  // The player has not chosen to leave, and may not have read the news yet.
  const unread = news.value.filter(({ gameId }) => gameId !== game.id);
  go({ screen: 'game', gameId: game.id });
  news.set(unread);
}
