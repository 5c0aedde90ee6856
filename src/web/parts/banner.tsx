import { useLayoutEffect } from 'preact/hooks';
import type { GameSummary } from '../../client/index.js';
import { screenTitle, useStore } from '../state/hooks.js';
import { news } from '../state/news.js';
import { needsPlayer, ownGames } from '../state/own-games.js';
import { ownMark } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { describeListed } from '../words/lists.js';
import { describeDuration } from '../words/terms.js';
import { Button } from './button.js';
import { Clock, useSecondsLeft } from './clock.js';
import { Sentence } from './text.js';

/** What the player must see on any screen: a game on a clock, other than the open one, and the latest news. */
export function Banner({ openId }: { openId: string | null }) {
  const timed = useStore(ownGames).filter((game) => game.deadline !== null && ownMark(game) !== null);
  timed.sort((one, other) => Number(needsPlayer(other)) - Number(needsPlayer(one)) || endOf(one) - endOf(other));
  const elsewhere = timed.find(({ id }) => id !== openId);
  const latest = useStore(news);
  useTabTitle(timed.find(needsPlayer));
  return (
    <aside id="banner" aria-label="Your other games">
      {elsewhere && (
        <p id="running-clock">
          <a href={hrefOf({ screen: 'game', gameId: elsewhere.id })}>
            <Sentence text={describeListed(elsewhere)} />
          </a>
          {needsPlayer(elsewhere) && <Clock id="own-clock" label="Your time left" endsAt={endOf(elsewhere)} />}
        </p>
      )}
      <div id="news" role="status">
        {latest && (
          <p>
            <span>
              <Sentence text={latest.text} /> {latest.about && <a href={hrefOf(latest.about)}>See the game</a>}
            </span>
            <Button onPress={() => news.set(null)}>Dismiss</Button>
          </p>
        )}
      </div>
    </aside>
  );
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
