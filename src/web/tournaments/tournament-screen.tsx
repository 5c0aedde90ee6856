import { useState } from 'preact/hooks';
import type { Tournament } from '../../client/index.js';
import type { ApiCall } from '../model/retry.js';
import { Button, classes } from '../parts/button.js';
import { Form, NameField, ShareLink } from '../parts/fields.js';
import { GameLinks, usePages } from '../parts/game-lists.js';
import { Loading } from '../parts/loading.js';
import { Card, Notice, PlayerLink, Sentence } from '../parts/text.js';
import { useQuery, useStore, useTask, useTitle } from '../state/hooks.js';
import { ownGames, tournamentChanges } from '../state/own-games.js';
import { asPlayer, ownPlayer } from '../state/players.js';
import { go } from '../state/router.js';
import { api } from '../state/server.js';
import { isolated, playerName } from '../words/game.js';
import { counted, describeTerms, TOURNAMENT_STATES } from '../words/terms.js';

/** The polling interval, for spectators. Players get changes from their stream at once. */
const REFRESH_MS = 3000;

export function TournamentScreen({ id }: { id: string }) {
  const refreshKey = useStore(tournamentChanges);
  const query = useQuery(id, (options) => api().getTournament(id, options), { everyMs: REFRESH_MS, refreshKey });
  const { data: tournament, refusal, notice } = query;
  useTitle(tournament?.name ?? '');
  if (!tournament) return <Loading notice={notice} isRefused={refusal !== null} />;

  const { name, organiser, gamesPerPair, state } = tournament;
  return (
    <div class="columns">
      <Card id="tournament" title={<bdi>{name}</bdi>}>
        <p id="state" role="status">
          <Sentence text={describeState(tournament)} />
        </p>
        <p class="note">
          {describeTerms(tournament)}. Each pair plays {counted(gamesPerPair, 'game')}. Organised by{' '}
          <PlayerLink player={organiser} />.
        </p>
        {state === 'open' && <ShareLink label="Send this link to the players" />}
        <Controls tournament={tournament} notice={notice} />
      </Card>
      <Standings tournament={tournament} />
      {state !== 'open' && <Games id={id} />}
    </div>
  );
}

function describeState({ state, standings }: Tournament): string {
  if (state !== 'finished') return `${TOURNAMENT_STATES[state]}, with ${counted(standings.length, 'player')}.`;
  const winners = standings.filter(({ rank }) => rank === 1).map(({ player }) => isolated(playerName(player)));
  return `Finished. ${winners.join(' and ')} ${winners.length === 1 ? 'wins' : 'share first place'}.`;
}

function Controls({ tournament, notice }: { tournament: Tournament; notice: string }) {
  const { id, state, standings } = tournament;
  const entrant = standings.map(({ player }) => ownPlayer(player.id)).find(Boolean);
  const organiser = ownPlayer(tournament.organiser.id);
  const running = useStore(ownGames).filter((game) => game.tournamentId === id && game.status === 'C');
  const [isDeleting, setDeleting] = useState(false);
  const task = useTask();

  const change = (call: ApiCall<unknown>) => task.run(call, () => tournamentChanges.set(tournamentChanges.value + 1));
  const join = () => change((options) => asPlayer(options.signal, (client) => client.joinTournament(id, options)));
  const leave = () => change(({ signal }) => api(entrant?.token).leaveTournament(id, { signal }));
  const start = () => change((options) => api(organiser?.token).startTournament(id, options));
  const remove = () =>
    task.run(
      ({ signal }) => api(organiser?.token).deleteTournament(id, { signal }),
      () => go({ screen: 'tournaments' }, { replace: true }),
    );

  return (
    <>
      {state === 'open' && (
        <Form id="join" onSubmit={entrant ? leave : join}>
          {entrant ? (
            <p class="entered note wide">You are in. When it starts, you are taken to your game.</p>
          ) : (
            <NameField />
          )}
          <Button class="wide" isPrimary={!entrant} isEnabled={!task.isBusy}>
            {entrant ? 'Leave the tournament' : 'Join the tournament'}
          </Button>
        </Form>
      )}
      {state === 'open' && organiser && (
        <Button isPrimary isEnabled={standings.length >= 2 && !task.isBusy} onPress={start}>
          Start the tournament
        </Button>
      )}
      <GameLinks games={running} />
      {state === 'running' && entrant && running.length === 0 && (
        <p class="note">If you have another game to play, you are taken to it when your opponent is free.</p>
      )}
      {organiser && (
        <Button onPress={() => setDeleting(!isDeleting)}>
          {isDeleting ? 'Keep the tournament' : 'Delete the tournament'}
        </Button>
      )}
      {isDeleting && <Button onPress={remove}>Yes, delete it for everyone</Button>}
      <Notice text={task.notice || notice} />
    </>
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
            <th>Points</th>
            <th aria-label="Wins, draws and losses">W–D–L</th>
          </tr>
        </thead>
        <tbody>
          {standings.map(({ rank, player, points, wins, draws, losses }) => (
            <tr key={player.id} class={classes(ownPlayer(player.id) && 'own')}>
              <td>{rank}</td>
              <td class="who">
                <PlayerLink player={player} />
              </td>
              <td>{points}</td>
              <td>{[wins, draws, losses].join('–')}</td>
            </tr>
          ))}
        </tbody>
      </table>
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
