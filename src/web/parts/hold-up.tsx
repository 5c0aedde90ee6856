import { useQuery, useStore } from '../state/hooks.js';
import { ownGames, tournamentChanges } from '../state/own-games.js';
import { knownPlayer, myClient, players } from '../state/players.js';
import { hrefOf, route } from '../state/router.js';
import { runningIn, waitsOnlyForMe } from '../state/standings.js';
import { isolated } from '../words/game.js';
import { Sentence } from './text.js';

/** The stream tells the window in use at once. This is for any other. */
const REFRESH_MS = 30_000;
const NEWEST_CHECKED = 5;

/** Tells a player on a break that a tournament is waiting for nobody else. Its own screen says so itself. */
export function HoldUp() {
  const { data } = useQuery(
    knownPlayer(useStore(players))?.id ?? null,
    (options) => myClient().myTournaments({ limit: NEWEST_CHECKED }, options),
    { everyMs: REFRESH_MS, refreshKey: useStore(tournamentChanges) },
  );
  const [games, shown] = [useStore(ownGames), useStore(route)];
  const tournament = data?.items.find((each) => waitsOnlyForMe(each) && runningIn(each.id, games).length === 0);
  if (!tournament || (shown.screen === 'tournament' && shown.id === tournament.id)) return null;
  return (
    <p id="hold-up">
      <span>
        <Sentence text={`${isolated(tournament.name)} is waiting only for you.`} />{' '}
        <a href={hrefOf({ screen: 'tournament', id: tournament.id })}>Come back or withdraw</a>
      </span>
    </p>
  );
}
