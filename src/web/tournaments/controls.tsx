import { useState } from 'preact/hooks';
import type { Standing, Tournament } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { ConfirmButton } from '../parts/confirm.js';
import { Form, NameField, Select } from '../parts/fields.js';
import { GameLinks } from '../parts/game-lists.js';
import { Card, Notice } from '../parts/text.js';
import { useStore, useTask, type Task } from '../state/hooks.js';
import { ownGames, refreshTournaments } from '../state/own-games.js';
import { asPlayer, ownPlayer, players } from '../state/players.js';
import { go } from '../state/router.js';
import { api } from '../state/server.js';
import { isolated, playerName } from '../words/game.js';
import { describeNext } from '../words/tournament.js';
import { BreakButton, standingOf } from './entrant.js';

export function takesPlayers({ state, dropIn, finishing }: Tournament): boolean {
  return state === 'open' || (state === 'running' && dropIn && !finishing);
}

/** What the current player can do: join, take a break and leave. */
export function PlayerControls({ tournament }: { tournament: Tournament }) {
  const { id, state } = tournament;
  const entrant = standingOf(tournament, useStore(players).at(0)?.id);
  const running = useStore(ownGames).filter((game) => game.tournamentId === id && game.status === 'C');
  const task = useTask();

  if (!entrant) {
    const join = () =>
      task.run(
        (options) => asPlayer(options.signal, (client) => client.joinTournament(id, options)),
        refreshTournaments,
      );
    return takesPlayers(tournament) ? (
      <Form id="join" task={task} onSubmit={join}>
        <NameField />
        <Button class="wide" isPrimary isEnabled={!task.isBusy}>
          Join the tournament
        </Button>
      </Form>
    ) : null;
  }
  if (state === 'finished') return null;

  const { player } = entrant;
  const leave = () => withdraw(task, tournament, player.id, ownPlayer(player.id)?.token);
  const wording =
    state === 'open'
      ? { label: 'Leave the tournament', question: 'Leave the list of players?', yes: 'Yes, leave' }
      : { label: 'Withdraw', question: 'Withdraw for good, and lose all your unfinished games?', yes: 'Yes, withdraw' };
  return (
    <>
      <p id="entered" class="note" role="status">
        {state === 'open'
          ? 'You are in. When it starts, you are taken to your game.'
          : describeNext(tournament, entrant, running.length > 0)}
      </p>
      <GameLinks games={running} />
      <BreakButton tournament={tournament} entrant={entrant} task={task} />
      {entrant.state !== 'withdrawn' && (
        <ConfirmButton key={state} {...wording} isEnabled={!task.isBusy} onConfirm={leave} />
      )}
      <Notice text={task.notice} />
    </>
  );
}

/** What the organiser can do: start and finish the tournament, remove a player, and delete it. */
export function OrganiserControls({ tournament, token }: { tournament: Tournament; token: string }) {
  const { id, state, standings } = tournament;
  const task = useTask();
  const start = () => task.run((options) => api(token).startTournament(id, options), refreshTournaments);
  const finish = () => task.run((options) => api(token).finishTournament(id, options), refreshTournaments);
  const remove = () =>
    task.run(
      ({ signal }) => api(token).deleteTournament(id, { signal }),
      () => go({ screen: 'tournaments' }, { replace: true }),
    );
  const removable = standings.filter((standing) => standing.state !== 'withdrawn' && !ownPlayer(standing.player.id));
  return (
    <Card id="organiser" title="For the organiser">
      {state === 'open' && (
        <Button isPrimary isEnabled={standings.length >= 2 && !task.isBusy} onPress={start}>
          Start the tournament
        </Button>
      )}
      {state === 'running' && !tournament.finishing && (
        <ConfirmButton
          label="Finish the tournament"
          question="Make no more games, and end it after those that are running?"
          yes="Yes, finish"
          isEnabled={!task.isBusy}
          onConfirm={finish}
        />
      )}
      {state !== 'finished' && removable.length > 0 && (
        <Removal tournament={tournament} removable={removable} token={token} task={task} />
      )}
      <ConfirmButton
        label="Delete the tournament"
        question="Delete it, with its standings?"
        yes="Yes, delete it for everyone"
        isEnabled={!task.isBusy}
        onConfirm={remove}
      />
      <Notice text={task.notice} />
    </Card>
  );
}

function Removal({
  tournament,
  removable,
  token,
  task,
}: {
  tournament: Tournament;
  removable: Standing[];
  token: string;
  task: Task;
}) {
  const [chosenId, setChosenId] = useState('');
  const names = removable.map(({ player }): [string, string] => [player.id, playerName(player)]);
  // By name, since the standings change their order while the organiser chooses.
  names.sort(([, one], [, other]) => one.localeCompare(other));
  const [id, name] = names.find(([each]) => each === chosenId) ?? ['', ''];
  const consequence =
    tournament.state === 'open' ? '' : ' They rank last, lose the games that are not under way, and cannot come back.';
  return (
    <>
      <Select label="Player to remove" options={[['', 'Choose…'], ...names]} value={id} onChange={setChosenId} />
      <ConfirmButton
        key={id}
        label="Remove the player"
        question={`Remove ${isolated(name)}?${consequence}`}
        yes="Yes, remove"
        isEnabled={id !== '' && !task.isBusy}
        onConfirm={() => withdraw(task, tournament, id, token)}
      />
    </>
  );
}

function withdraw(task: Task, { id }: Tournament, playerId: string, token: string | undefined): void {
  task.run(({ signal }) => api(token).withdrawPlayer(id, playerId, { signal }), refreshTournaments);
}
