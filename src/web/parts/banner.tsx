import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameSummary } from '../../client/index.js';
import { delays } from '../state/delays.js';
import { screenTitle, useStore } from '../state/hooks.js';
import { news, tell } from '../state/news.js';
import { ownGames } from '../state/own-games.js';
import { hrefOf, type Route } from '../state/router.js';
import { needsPlayer, ownMark } from '../state/seats.js';
import { describeListed } from '../words/lists.js';
import { describeOpenOffer } from '../words/news.js';
import { describeDuration } from '../words/terms.js';
import { Button } from './button.js';
import { Clock, useSecondsLeft } from './clock.js';
import { HoldUp } from './hold-up.js';
import { Sentence } from './text.js';

/** What the player must see on any screen. It floats at the bottom, so that its coming and going moves no board. */
export function Banner({ current }: { current: Route }) {
  const games = useStore(ownGames);
  const timed = games.filter((game) => game.deadline !== null && ownMark(game) !== null);
  timed.sort((one, other) => Number(needsPlayer(other)) - Number(needsPlayer(one)) || endOf(one) - endOf(other));
  const openId = 'gameId' in current ? current.gameId : null;
  const elsewhere = timed.find(({ id }) => id !== openId);
  // Looking back at a game shows its clock, but not its offer.
  const offered = games.find((game) => describeOpenOffer(game) && (current.screen !== 'game' || game.id !== openId));
  useTabTitle(timed.find(needsPlayer));
  return (
    <aside id="banner" ref={useSharedHeight()} aria-label="News">
      <div id="news" role="status">
        {useStore(news).map(({ topic, text, gameId }) => (
          <p key={topic}>
            <Line text={text} gameId={gameId} />
            <Button onPress={() => tell(topic, '')}>Dismiss</Button>
          </p>
        ))}
        {offered && (
          <p>
            <Line text={describeOpenOffer(offered)} gameId={offered.id} />
          </p>
        )}
        <HoldUp />
      </div>
      {elsewhere && (
        <p id="running-clock">
          <a href={hrefOf({ screen: 'game', gameId: elsewhere.id })}>
            <Sentence text={describeListed(elsewhere)} />
          </a>
          {needsPlayer(elsewhere) && <Clock id="own-clock" label="Your time left" endsAt={endOf(elsewhere)} />}
        </p>
      )}
      <div id="delay" role="alert">
        {useStore(delays).at(0)?.text}
      </div>
    </aside>
  );
}

function Line({ text, gameId }: { text: string; gameId?: string }) {
  return (
    <span>
      <Sentence text={text} /> {gameId && <a href={hrefOf({ screen: 'game', gameId })}>See the game</a>}
    </span>
  );
}

/** Gives the banner's height to the style as `--banner`, so that questions and messages stay clear of it. */
function useSharedHeight() {
  const banner = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      document.documentElement.style.setProperty('--banner', `${contentRect.height}px`),
    );
    if (banner.current) observer.observe(banner.current);
    return () => observer.disconnect();
  }, []);
  return banner;
}

function endOf({ deadline }: GameSummary): number {
  return Date.parse(deadline ?? '');
}

/** Names the screen in the tab's title, after the time left in the game that is most urgent. */
function useTabTitle(urgent: GameSummary | undefined): void {
  const seconds = useSecondsLeft(urgent ? endOf(urgent) : null);
  const parts = [urgent && `${describeDuration(seconds)} left`, useStore(screenTitle), 'Inarow'];
  const title = parts.filter(Boolean).join(' · ');
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
}
