import type { Tournament } from '../../client/index.js';
import { classes } from '../parts/button.js';
import { ShareLink } from '../parts/fields.js';
import { GameLinks, usePages } from '../parts/game-lists.js';
import { Loading } from '../parts/loading.js';
import { Card, PlayerLink, Sentence } from '../parts/text.js';
import { useStore, useTitle } from '../state/hooks.js';
import { tournamentChanges } from '../state/own-games.js';
import { isMe, readerClient } from '../state/players.js';
import { BASE_URL } from '../state/server.js';
import { counted, describeTerms } from '../words/terms.js';
import { describeAbsence, describeAwaited, describeState, whyClosed } from '../words/tournament.js';
import { OrganiserControls, PlayerControls } from './controls.js';
import { LiveBoards, useRunningGames } from './live-boards.js';
import { useTournament } from './tournament-note.js';

export function TournamentScreen({ id }: { id: string }) {
  const { data: tournament, notice } = useTournament(id);
  const running = useRunningGames(tournament);
  useTitle(tournament?.name ?? '');
  if (!tournament) return <Loading notice={notice} />;

  const { name, organiser, gamesPerPair, state, dropIn } = tournament;
  const awaited = describeAwaited(tournament, running);
  return (
    <div class={classes('columns', state === 'running' && 'projector')}>
      <Card id="tournament" title={<bdi>{name}</bdi>}>
        <p id="state" role="status">
          <Sentence text={describeState(tournament)} />
        </p>
        <p id="awaited" role="status">
          {awaited && <Sentence text={awaited} />}
        </p>
        <p class="note">
          {describeTerms(tournament)}. Each pair plays {counted(gamesPerPair, 'game')}.
          {dropIn && ' Players may join late and take breaks.'} Organised by <PlayerLink player={organiser} />.
        </p>
        {!whyClosed(tournament) && <ShareLink label="Send this link to the players" />}
        <PlayerControls tournament={tournament} isIdle={running?.length === 0} />
      </Card>
      <div class="column">
        <Standings tournament={tournament} />
        {isMe(organiser.id) && <OrganiserControls tournament={tournament} />}
      </div>
      {state !== 'open' && (
        <div class="column">
          {state === 'running' && (
            <Card id="live" title="Now playing">
              <LiveBoards games={running ?? []} players={tournament.standings.length} />
              {running?.length === 0 && <p class="note">No game is running.</p>}
            </Card>
          )}
          <FinishedGames id={id} />
        </div>
      )}
    </div>
  );
}

function Standings({ tournament: { standings, state } }: { tournament: Tournament }) {
  if (state === 'open') {
    return (
      <Card id="standings" title="Players">
        <ul class="entrants">
          {standings.map(({ player }) => (
            <li key={player.id}>
              <PlayerLink player={player} />
            </li>
          ))}
        </ul>
        {standings.length < 2 && <p class="note">It can start when two have joined.</p>}
      </Card>
    );
  }
  return (
    <Card id="standings" title="Standings">
      <table>
        <thead>
          <tr>
            <th aria-label="Rank">#</th>
            <th class="who">Player</th>
            <th aria-label="Points">Pts</th>
            <th aria-label="Tie-break">TB</th>
            <th aria-label="Wins, draws and losses">W–D–L</th>
          </tr>
        </thead>
        <tbody>
          {standings.map((row) => (
            <tr key={row.player.id} class={classes(isMe(row.player.id) && 'own')}>
              <td>{row.rank}</td>
              <td class="who">
                <PlayerLink player={row.player} />
                {row.state !== 'active' && <span class="note away">{describeAbsence(row)}</span>}
              </td>
              <td>{row.points}</td>
              <td>{row.tieBreak}</td>
              <td>{[row.wins, row.draws, row.losses].join('–')}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">
        TB breaks ties: each point counts as much as that opponent has scored.
        {standings.some((standing) => standing.state === 'withdrawn') &&
          ' A withdrawn player’s remaining games against those who stay count as lost, and are not listed.'}
      </p>
    </Card>
  );
}

function FinishedGames({ id }: { id: string }) {
  const { data, pager } = usePages(
    id,
    (cursor, options) => readerClient().tournamentGames(id, { finished: true, limit: 8, cursor }, options),
    useStore(tournamentChanges),
  );
  const record = (format: string) => ({
    href: `${BASE_URL}v1/tournaments/${id}/record?format=${format}`,
    download: `results.${format}`,
  });
  return (
    <Card id="games" title="Finished games" tools={pager}>
      <GameLinks games={data?.items ?? []} />
      <p class="note">
        {data?.items.length === 0 ? (
          'None yet.'
        ) : (
          <>
            Download <a {...record('csv')}>the results</a> for a spreadsheet, or <a {...record('sgf')}>the games</a> as
            SGF.
          </>
        )}
      </p>
    </Card>
  );
}
