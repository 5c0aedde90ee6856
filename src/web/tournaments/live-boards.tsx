import type { GameSummary, Mark, Tournament } from '../../client/index.js';
import { figureOf, hasStones } from '../model/scene.js';
import { classes } from '../parts/button.js';
import { Clock } from '../parts/clock.js';
import { MarkIcon } from '../parts/text.js';
import { useQuery, useStore } from '../state/hooks.js';
import { tournamentChanges } from '../state/own-games.js';
import { readerClient } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { MOST_PLAYERS, ownStanding } from '../state/standings.js';
import { hasBegun, isInOpening, playerName, seatOf } from '../words/game.js';

/**
 * One poll serves all boards, since a browser has too few connections for a stream each. Entrants are many, so they
 * ask less often.
 */
const REFRESH_MS = { spectator: 1000, entrant: 3000 };

/** A tournament's running games, oldest first, so that a new one moves no other. Null until they are known. */
export function useRunningGames(tournament: Tournament | null): GameSummary[] | null {
  const role = tournament && ownStanding(tournament) ? 'entrant' : 'spectator';
  const id = tournament?.state === 'running' ? tournament.id : '';
  const { data } = useQuery(
    id ? `${id} ${role}` : null,
    (options) => readerClient().tournamentGames(id, { finished: false, limit: MOST_PLAYERS / 2 }, options),
    { everyMs: REFRESH_MS[role], refreshKey: useStore(tournamentChanges) },
  );
  return data && data.items.toReversed();
}

export function LiveBoards({ games, players }: { games: GameSummary[]; players: number }) {
  // Twice as many columns as rows fill a wide screen. The number of players decides, since it seldom changes.
  const across = Math.max(3, Math.ceil(Math.sqrt(players)));
  return (
    <ul id="live-boards" style={{ '--across': across }}>
      {games.map((game) => (
        <li key={game.id}>
          <a href={hrefOf({ screen: 'game', gameId: game.id })}>
            <Player game={game} mark="*" />
            <Player game={game} mark="#" />
            <SmallBoard game={game} />
            <span class="note">
              {game.deadline && <Clock label="Time left" endsAt={Date.parse(game.deadline)} />}
              {!hasBegun(game) && 'Not begun'}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}

function Player({ game, mark }: { game: GameSummary; mark: Mark }) {
  return (
    <span class={classes('player', game.turn === mark && 'active')}>
      <MarkIcon figure={isInOpening(game) ? 'undecided' : figureOf(game, mark)} />
      <bdi>{playerName(seatOf(game, mark))}</bdi>
      {game.turn === mark && <span class="unseen"> to move</span>}
    </span>
  );
}

/** A board to look at only. Its lines are a background, so it needs an element only for each mark. */
function SmallBoard({ game }: { game: GameSummary }) {
  const { rows, cols, gravity } = game.rules;
  return (
    <span
      class={classes('small-board', hasStones(game) && 'stones', gravity && 'discs')}
      style={{ '--rows': rows, '--cols': cols }}
      aria-hidden="true"
    >
      {game.board.flatMap((cells, row) =>
        Array.from(cells).flatMap((cell, col) => {
          const place = `${row + 1} / ${col + 1}`;
          if (cell !== '*' && cell !== '#') return [];
          return <span key={place} class={classes('mark', figureOf(game, cell))} style={{ gridArea: place }} />;
        }),
      )}
    </span>
  );
}
