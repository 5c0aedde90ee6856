import { useLayoutEffect, useRef } from 'preact/hooks';
import { LookBackScreen } from './look-back/look-back-screen.js';
import { MeScreen } from './me/me-screen.js';
import type { LiveGame } from './model/live-game.js';
import { OnlineScreen } from './online/online-screen.js';
import { PlayerScreen } from './online/player-screen.js';
import { Banner } from './parts/banner.js';
import { GameScreen } from './play/game-screen.js';
import { StartScreen } from './play/start-screen.js';
import { PuzzleScreen } from './puzzles/puzzle-screen.js';
import { useStore } from './state/hooks.js';
import { nameChanges } from './state/names.js';
import { liveGame } from './state/open-game.js';
import { ownGames } from './state/own-games.js';
import { handovers, knownPlayer, players } from './state/players.js';
import { hrefOf, route, screenKeyOf, type Route } from './state/router.js';
import { needsPlayer } from './state/seats.js';
import { TournamentScreen } from './tournaments/tournament-screen.js';
import { TournamentsScreen } from './tournaments/tournaments-screen.js';

export function App() {
  const current = useStore(route);
  const live = useStore(liveGame);
  // The whole page shows names, and which side is ours.
  useStore(players);
  useStore(nameChanges);
  const openId = 'gameId' in current ? current.gameId : null;
  const main = useRef<HTMLElement>(null);
  const screenKey = `${screenKeyOf(current)} ${useStore(handovers)}`;

  // Scroll to the top and move the focus on a new screen, as a page load would.
  const lastKey = useRef(screenKey);
  useLayoutEffect(() => {
    if (screenKey === lastKey.current) return;
    lastKey.current = screenKey;
    (document.querySelector<HTMLElement>('[data-autofocus]') ?? main.current)?.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }, [screenKey]);

  return (
    <>
      <Header current={current} openId={openId} />
      <main key={screenKey} ref={main} tabIndex={-1}>
        <Screen current={current} live={live} />
      </main>
      <footer>
        <a href={hrefOf({ screen: 'me' })}>Your player</a>
        <a href="docs/">API docs</a>
      </footer>
      <Banner current={current} />
    </>
  );
}

function Screen({ current, live }: { current: Route; live: LiveGame | null }) {
  switch (current.screen) {
    case 'start':
      return <StartScreen notice={current.notice} />;
    case 'game':
      return live && <GameScreen live={live} />;
    case 'lookBack':
      return live && <LookBackScreen live={live} ply={current.ply} goesToTurningPoint={current.goesToTurningPoint} />;
    case 'puzzles':
      return <PuzzleScreen route={current} />;
    case 'me':
      return <MeScreen token={current.token} />;
    case 'online':
      return <OnlineScreen />;
    case 'player':
      return <PlayerScreen id={current.id} />;
    case 'tournaments':
      return <TournamentsScreen />;
    case 'tournament':
      return <TournamentScreen id={current.id} />;
  }
}

function Header({ current, openId }: { current: Route; openId: string | null }) {
  const waiting = useStore(ownGames).filter((game) => game.id !== openId && needsPlayer(game)).length;
  const player = knownPlayer(useStore(players));
  const linkTo = (screen: 'start' | 'puzzles' | 'online' | 'tournaments' | 'me') => ({
    href: hrefOf({ screen }),
    'aria-current': current.screen === screen ? ('page' as const) : undefined,
  });
  return (
    <header>
      <h1>
        <a href="#">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>Inarow</span>
        </a>
      </h1>
      <nav aria-label="Site">
        <a {...linkTo('start')}>Play</a>
        {/* On today's puzzle the address does not change, but the day may have. */}
        <a {...linkTo('puzzles')} onClick={() => current.screen === 'puzzles' && route.set({ ...current })}>
          Puzzles
        </a>
        <a {...linkTo('online')}>
          Online
          {waiting > 0 && (
            <span class="badge">
              {waiting}
              <span class="unseen"> waiting for you</span>
            </span>
          )}
        </a>
        <a {...linkTo('tournaments')}>Tournaments</a>
        {player && (
          <a id="who" {...linkTo('me')}>
            You: <bdi class="name">{player.name}</bdi>
          </a>
        )}
      </nav>
    </header>
  );
}
