import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import type { Client, GameSummary, NewPlayer } from '../../client/index.js';
import { useQuery, useStore, type QueryResult } from '../state/hooks.js';
import { localGames } from '../state/local-games.js';
import { needsPlayer, ownGames } from '../state/own-games.js';
import { gather, type Page } from '../state/paging.js';
import { ownMark, players } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { api } from '../state/server.js';
import { playerName } from '../words/game.js';
import { describeListed } from '../words/lists.js';
import { nameTerms } from '../words/terms.js';
import { Button, classes } from './button.js';
import { Card, Sentence } from './text.js';

const REFRESH_MS = 3000;
const LOCAL_GAMES_SHOWN = 3;
const DATE_AND_TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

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
              {game.opponent !== 'online' && ` · ${DATE_AND_TIME.format(new Date(game.updatedAt))}`}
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
  const local = useStore(localGames).filter(({ id }) => id !== except);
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
      <p class="note">{notice ? 'The lobby cannot be reached.' : games.length === 0 && whenEmpty}</p>
    </Card>
  );
}

interface PlayersListsProps<Item> {
  ask: (client: Client, cursor: string | undefined, options: { signal: AbortSignal }) => Promise<Page<Item>>;
  show: (items: Item[]) => ComponentChild;
  whenEmpty: string;
  refreshKey: unknown;
}

/** A paged list for the current player, and one under the name of each other stored player who has items. */
export function PlayersLists<Item>(props: PlayersListsProps<Item>) {
  const stored = useStore(players);
  if (stored.length === 0) return <p class="note">{props.whenEmpty}</p>;
  return (
    <>
      {stored.map((player, index) => (
        <PlayerList key={player.id} {...props} player={player} isCurrent={index === 0} />
      ))}
    </>
  );
}

function PlayerList<Item>(props: PlayersListsProps<Item> & { player: NewPlayer; isCurrent: boolean }) {
  const { ask, show, whenEmpty, refreshKey, player, isCurrent } = props;
  const { data, notice, pager } = usePages(
    player.id,
    (cursor, options) => ask(api(player.token), cursor, options),
    refreshKey,
  );
  const items = data?.items ?? [];
  if (!isCurrent && items.length === 0 && !pager) return null;
  return (
    <>
      {!isCurrent && (
        <h3>
          As <bdi>{playerName(player)}</bdi>
        </h3>
      )}
      {pager}
      {show(items)}
      <p class="note">{notice || (data && items.length === 0 && whenEmpty)}</p>
    </>
  );
}

/** Cursor pagination: polls one page of a list, and returns it with Previous and Next buttons. */
export function usePages<Item>(
  list: string,
  ask: (cursor: string | undefined, options: { signal: AbortSignal }) => Promise<Page<Item>>,
  refreshKey?: unknown,
): QueryResult<Page<Item>> & { pager: ComponentChild } {
  const [turned, setTurned] = useState({ list, cursors: [] as string[] });
  const cursors = turned.list === list ? turned.cursors : [];
  const cursor = cursors.at(-1);
  const key = `${list} ${cursor ?? ''}`;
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
