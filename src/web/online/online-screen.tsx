import { useState } from 'preact/hooks';
import type { NewPlayer, VariantName } from '../../client/index.js';
import { classes } from '../parts/button.js';
import { Select } from '../parts/fields.js';
import { GameLinks, Lobby, OwnList, usePages } from '../parts/game-lists.js';
import { Card, PlayerLink } from '../parts/text.js';
import { useQuery, useStore, useTitle } from '../state/hooks.js';
import { ownGames } from '../state/own-games.js';
import { isMe, knownPlayer, players } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { isChallenge, isDeclined } from '../state/seats.js';
import { api } from '../state/server.js';
import { matchSettings } from '../state/settings.js';
import { VARIANT_NAMES } from '../words/terms.js';
import { QuickMatch } from './quick-match.js';
import { Ratings } from './ratings.js';
import { search } from './search.js';

const PAGE_SIZE = 8;

export function OnlineScreen() {
  const player = knownPlayer(useStore(players));
  const unfinished = useStore(ownGames).filter(({ status }) => status === 'C');
  const challenges = unfinished.filter(isChallenge);
  // The search's own game is left out, since going to it would end the search.
  const { seek } = useStore(search);
  const running = unfinished.filter((game) => !isChallenge(game) && game.id !== seek?.gameId);
  useTitle('Online');
  return (
    <div class="columns">
      <div class="column">
        <QuickMatch />
        <Card id="challenges" title="Challenges">
          <GameLinks games={challenges} />
          {challenges.length === 0 && (
            <p class="note">None now. To challenge a player, follow the link on their name.</p>
          )}
        </Card>
        <Card id="running" title="Running games">
          <GameLinks games={running} />
          {running.length === 0 && <p class="note">You have none.</p>}
        </Card>
      </div>
      <div class="column">
        <Lobby pageSize={PAGE_SIZE} />
        {player && <FinishedGames />}
      </div>
      <div class="column">
        {player && <OwnRatings player={player} />}
        <Leaderboard />
      </div>
    </div>
  );
}

/** The id of the player's latest finished game, used to refresh lists when a game ends. */
function useLatestResult(): string | undefined {
  return useStore(ownGames).find((game) => game.status !== 'C' && !isDeclined(game))?.id;
}

function FinishedGames() {
  return (
    <Card id="finished" title="Finished games">
      <OwnList
        ask={(client, cursor, options) => client.myGames({ finished: true, limit: PAGE_SIZE, cursor }, options)}
        show={(games) => <GameLinks games={games} />}
        whenEmpty="You have none yet."
        refreshKey={useLatestResult()}
      />
    </Card>
  );
}

function OwnRatings({ player }: { player: NewPlayer }) {
  const refreshKey = useLatestResult();
  const { data } = useQuery(player.id, (options) => api().getPlayer(player.id, options), { refreshKey });
  if (!data) return null;
  return (
    <Card id="ratings" title="Your ratings" tools={<PlayerLink player={player} />}>
      <Ratings profile={data} />
      <a href={hrefOf({ screen: 'me' })}>Rename, sign out, or play on another device</a>
    </Card>
  );
}

function Leaderboard() {
  const { variant: played } = matchSettings.value;
  const [variant, setVariant] = useState<VariantName>(played === 'custom' ? 'gomoku' : played);
  const { data, notice, pager } = usePages(variant, (cursor, options) =>
    api().leaderboard({ variant, limit: 2 * PAGE_SIZE, cursor }, options),
  );
  const rows = data?.items ?? [];
  return (
    <Card id="leaderboard" title="Leaderboard" tools={pager}>
      <Select label="The best at" options={VARIANT_NAMES} value={variant} onChange={setVariant} />
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              <th aria-label="Rank">#</th>
              <th class="who">Player</th>
              <th>Rating</th>
              <th>Games</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ rank, player, rating, games }) => (
              <tr key={player.id} class={classes(isMe(player.id) && 'own')}>
                <td>{rank}</td>
                <td class="who">
                  <PlayerLink player={player} />
                </td>
                <td>{rating}</td>
                <td>{games}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="note">{notice || (data && rows.length === 0 && 'Nobody has played five rated games of it yet.')}</p>
    </Card>
  );
}
