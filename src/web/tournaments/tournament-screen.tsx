import type { Tournament } from '../../client/index.js';
import { classes } from '../parts/button.js';
import { ShareLink } from '../parts/fields.js';
import { GameLinks, usePages } from '../parts/game-lists.js';
import { Loading } from '../parts/loading.js';
import { Card, Notice, PlayerLink, Sentence } from '../parts/text.js';
import { useStore, useTitle } from '../state/hooks.js';
import { tournamentChanges } from '../state/own-games.js';
import { ownPlayer } from '../state/players.js';
import { api } from '../state/server.js';
import { counted, describeTerms } from '../words/terms.js';
import { ABSENCES, describeState } from '../words/tournament.js';
import { OrganiserControls, PlayerControls, takesPlayers } from './controls.js';
import { useTournament } from './tournament-note.js';

export function TournamentScreen({ id }: { id: string }) {
  const { data: tournament, refusal, notice } = useTournament(id);
  useTitle(tournament?.name ?? '');
  if (!tournament) return <Loading notice={notice} isRefused={refusal !== null} />;

  const { name, organiser, gamesPerPair, state, dropIn } = tournament;
  const token = ownPlayer(organiser.id)?.token;
  return (
    <div class="columns">
      <Card id="tournament" title={<bdi>{name}</bdi>}>
        <p id="state" role="status">
          <Sentence text={describeState(tournament)} />
        </p>
        <p class="note">
          {describeTerms(tournament)}. Each pair plays {counted(gamesPerPair, 'game')}.
          {dropIn && ' Players may join late and take breaks.'} Organised by <PlayerLink player={organiser} />.
        </p>
        {takesPlayers(tournament) && <ShareLink label="Send this link to the players" />}
        <PlayerControls tournament={tournament} />
        <Notice text={notice} />
      </Card>
      <div class="column">
        <Standings tournament={tournament} />
        {token && <OrganiserControls tournament={tournament} token={token} />}
      </div>
      {state !== 'open' && <Games id={id} />}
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
          {standings.map(({ rank, player, points, tieBreak, wins, draws, losses, state: presence, removed }) => (
            <tr key={player.id} class={classes(ownPlayer(player.id) && 'own')}>
              <td>{rank}</td>
              <td class="who">
                <PlayerLink player={player} />
                {presence !== 'active' && <span class="note away">{removed ? 'removed' : ABSENCES[presence]}</span>}
              </td>
              <td>{points}</td>
              <td>{tieBreak}</td>
              <td>{[wins, draws, losses].join('–')}</td>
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

function Games({ id }: { id: string }) {
  const { data, pager } = usePages(
    id,
    (cursor, options) => api().tournamentGames(id, { limit: 8, cursor }, options),
    useStore(tournamentChanges),
  );
  return (
    <Card id="games" title="Games" tools={pager}>
      <GameLinks games={data?.items ?? []} />
    </Card>
  );
}
