import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CallOptions, Client, Game, GameSummary } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { Form, NameField } from '../parts/fields.js';
import { ClockFields, RulesFields } from '../parts/settings-fields.js';
import { Card, Notice } from '../parts/text.js';
import { useQuery, useStore, useTask } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { ownGames } from '../state/own-games.js';
import { asPlayer, clientFor } from '../state/players.js';
import { go } from '../state/router.js';
import { matchSettings, termsOf } from '../state/settings.js';

/** How often a seek is renewed, or the server drops it. Renewing also finds an opponent if the stream is down. */
const RENEW_MS = 2000;

interface Seek {
  terms: ReturnType<typeof termsOf>;
  game: Game;
}

export function QuickMatch() {
  const [seek, setSeek] = useState<Seek | null>(null);
  const task = useTask();
  function find() {
    const terms = termsOf(matchSettings.value);
    task.run(
      (options) => asPlayer(options.signal, (client) => seekAnew(client, terms, options)),
      (game) => (game.guest ? openGame(game) : setSeek({ terms, game })),
    );
  }

  // One button starts and stops the search, so the keyboard's focus stays where it is.
  return (
    <Card title="Quick match">
      <Form id="match" onSubmit={() => (seek ? setSeek(null) : find())}>
        <fieldset class="fields wide" aria-label="Terms" disabled={seek !== null}>
          <RulesFields store={matchSettings} />
          <ClockFields store={matchSettings} />
          <NameField />
        </fieldset>
        <Button class="wide" isPrimary={!seek} isEnabled={!task.isBusy}>
          {seek ? 'Stop looking' : 'Find an opponent'}
        </Button>
        <p class="note wide" role="status">
          {seek && <Seeking {...seek} />}
        </p>
        <Notice text={task.notice} />
      </Form>
    </Card>
  );
}

/** The server first returns the game of the last search, if the page learned of that from its stream. */
async function seekAnew(client: Client, terms: Seek['terms'], options: CallOptions): Promise<Game> {
  const game = await client.findMatch(terms, options);
  return game.status === 'C' ? game : client.findMatch(terms, { signal: options.signal });
}

/** Keeps a seek alive for as long as it is on the screen, and goes to its game when an opponent comes. */
function Seeking({ terms, game: first }: Seek) {
  const client = clientFor(first);
  const { data, notice } = useQuery(first.id, (options) => client.findMatch(terms, options), {
    everyMs: RENEW_MS,
    whileHidden: true,
  });
  const renewed = data ?? first;
  const streamed = useStore(ownGames).find(({ id }) => id === renewed.id);
  const latest = useRef<GameSummary>(renewed);
  latest.current = streamed?.guest ? streamed : renewed;

  const { id, guest } = latest.current;
  useEffect(() => {
    if (guest) go({ screen: 'game', gameId: id });
  }, [id, guest?.id]);
  useLayoutEffect(() => {
    // A failed delete is harmless: the seek expires within a minute, or was just joined and is listed as running.
    const withdraw = () => latest.current.guest ?? client.deleteGame(latest.current.id).catch(() => null);
    return () => void withdraw();
  }, []);
  return <>{notice || 'Looking for someone who wants the same game…'}</>;
}
