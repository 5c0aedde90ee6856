import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import type { Client, GameSummary } from '../../client/index.js';
import { useQuery, useStore, type QueryResult } from '../state/hooks.js';
import { localGames } from '../state/local-games.js';
import { ownGames } from '../state/own-games.js';
import { gather, type Page } from '../state/paging.js';
import { knownPlayer, myClient, players } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { needsPlayer, ownMark } from '../state/seats.js';
import { api } from '../state/server.js';
import { describeListed } from '../words/lists.js';
import { describeDate, nameTerms } from '../words/terms.js';
import { Button, classes } from './button.js';
import { Card, Sentence } from './text.js';

const REFRESH_MS = 3000;
const LOCAL_GAMES_SHOWN = 3;

export function GameLinks({ games }: { games: GameSummary[] }) {
  return (
    <ul class="links">
      {games.map((game) => (
        <li key={game.id}>
          <a
            href={hrefOf({ screen: 'game', gameId: game.id })}
            class={classes(game.opponent === 'online' && needsPlayer(game) && 'urgent')}
          >
            <span class="title">
              <Sentence text={describeListed(game)} />
            </span>
            <span class="note">
              {nameTerms(game)}
              {(game.opponent !== 'online' || game.status !== 'C') && ` · ${describeDate(game)}`}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Challenges, unfinished games and the latest online results: all that the player can go back to. */
export function OwnGames({ except }: { except?: string }) {
  const online = useStore(ownGames).filter(({ id }) => id !== except);
  const local = useStore(localGames).filter((game) => game.id !== except && ownMark(game));
  return (
    <>
      {online.length > 0 && (
        <Card id="own" title="Your online games">
          <GameLinks games={online} />
        </Card>
      )}
      {local.length > 0 && (
        <Card id="unfinished" title="Unfinished games">
          <GameLinks games={local.slice(0, LOCAL_GAMES_SHOWN)} />
          {local.length > LOCAL_GAMES_SHOWN && (
            <details>
              <summary>{local.length - LOCAL_GAMES_SHOWN} more</summary>
              <GameLinks games={local.slice(LOCAL_GAMES_SHOWN)} />
            </details>
          )}
        </Card>
      )}
    </>
  );
}

export function Lobby({ pageSize }: { pageSize: number }) {
  const isWanted = (game: GameSummary) => ownMark(game) === null;
  const { data, notice, pager } = usePages('lobby', (first, options) =>
    gather((cursor) => api().lobby({ all: true, limit: pageSize, cursor }, options), {
      count: pageSize,
      isWanted,
      cursor: first,
    }),
  );
  const games = data?.items.filter(isWanted) ?? [];
  const whenEmpty = data && 'Nobody else is waiting. Start an online game, and others see it here.';
  return (
    <Card id="lobby" title="Lobby" tools={pager}>
      <GameLinks games={games} />
      <p class="note">{notice || (games.length === 0 && whenEmpty)}</p>
    </Card>
  );
}

interface OwnListProps<Item> {
  ask: (client: Client, cursor: string | undefined, options: { signal: AbortSignal }) => Promise<Page<Item>>;
  show: (items: Item[]) => ComponentChild;
  whenEmpty: string;
  refreshKey: unknown;
}

/** A paged list that belongs to the current player. */
export function OwnList<Item>({ ask, show, whenEmpty, refreshKey }: OwnListProps<Item>) {
  const player = knownPlayer(useStore(players));
  const { data, notice, pager } = usePages(
    player?.id ?? null,
    (cursor, options) => ask(myClient(), cursor, options),
    refreshKey,
  );
  return (
    <>
      {pager}
      {show(data?.items ?? [])}
      <p class="note">{notice || ((!player || data?.items.length === 0) && whenEmpty)}</p>
    </>
  );
}

/** Cursor pagination: polls one page of a list, and returns it with Previous and Next buttons. */
export function usePages<Item>(
  list: string | null,
  ask: (cursor: string | undefined, options: { signal: AbortSignal }) => Promise<Page<Item>>,
  refreshKey?: unknown,
): QueryResult<Page<Item>> & { pager: ComponentChild } {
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
