import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import type { GameList, GameSummary } from '../../client/index.js';
import { useQuery, useStore, type QueryResult } from '../state/hooks.js';
import { needsPlayer, ownGames } from '../state/own-games.js';
import { ownMark } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { api } from '../state/server.js';
import { describeListed } from '../words/game.js';
import { nameTerms } from '../words/terms.js';
import { Button, classes } from './button.js';
import { Card, Sentence } from './text.js';

const REFRESH_MS = 3000;

export function GameLinks({ games }: { games: GameSummary[] }) {
  return (
    <ul class="links">
      {games.map((game) => (
        <li key={game.id}>
          <a href={hrefOf({ screen: 'game', gameId: game.id })} class={classes(needsPlayer(game) && 'urgent')}>
            <span class="title">
              <Sentence text={describeListed(game)} />
            </span>
            <span class="note">{nameTerms(game)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Challenges, unfinished games and the latest results: all that happened while the player was away. */
export function OwnGames({ except }: { except?: string }) {
  const games = useStore(ownGames).filter(({ id }) => id !== except);
  if (games.length === 0) return null;
  return (
    <Card id="own" title="Your online games">
      <GameLinks games={games} />
    </Card>
  );
}

export function Lobby({ pageSize }: { pageSize: number }) {
  const { data, notice, pager } = usePages('lobby', (cursor, options) =>
    api().lobby({ all: true, limit: pageSize, cursor }, options),
  );
  const games = data?.items.filter((game) => ownMark(game) === null) ?? [];
  const whenEmpty = data && 'Nobody else is waiting. Start an online game, and others see it here.';
  return (
    <Card id="lobby" title="Lobby" tools={pager}>
      <GameLinks games={games} />
      <p class="note">{notice ? 'The lobby cannot be reached.' : games.length === 0 && whenEmpty}</p>
    </Card>
  );
}

/** Cursor pagination: polls one page of a list, and returns it with Previous and Next buttons. */
export function usePages<Page extends Pick<GameList, 'nextCursor'>>(
  list: string | null,
  ask: (cursor: string | undefined, options: { signal: AbortSignal }) => Promise<Page>,
  refreshKey?: unknown,
): QueryResult<Page> & { pager: ComponentChild } {
  const [turned, setTurned] = useState({ list, cursors: [] as string[] });
  const cursors = turned.list === list ? turned.cursors : [];
  const cursor = cursors.at(-1);
  const key = list && `${list} ${cursor ?? ''}`;
  const result = useQuery(key, (options) => ask(cursor, options), { everyMs: REFRESH_MS, refreshKey });
  const next = result.data?.nextCursor;
  const pager = (cursor ?? next) && (
    <div class="pager">
      <Button isEnabled={cursors.length > 0} onPress={() => setTurned({ list, cursors: cursors.slice(0, -1) })}>
        Previous
      </Button>
      <Button isEnabled={Boolean(next)} onPress={() => next && setTurned({ list, cursors: [...cursors, next] })}>
        Next
      </Button>
    </div>
  );
  return { ...result, pager };
}
