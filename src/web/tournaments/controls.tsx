import { useRef, useState } from 'preact/hooks';
import type { Standing, Tournament } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { ConfirmButton } from '../parts/confirm.js';
import { Form, Select } from '../parts/fields.js';
import { GameLinks } from '../parts/game-lists.js';
import { SenderFields } from '../parts/player-fields.js';
import { Card, Notice } from '../parts/text.js';
import { useStore } from '../state/hooks.js';
import { ownGames, refreshTournaments } from '../state/own-games.js';
import { clientOfSender, isMe, myClient } from '../state/players.js';
import { go } from '../state/router.js';
import { ownStanding, runningIn } from '../state/standings.js';
import { useTask, type Task } from '../state/task.js';
import { isolated, playerName } from '../words/game.js';
import { describeNext, describeRemoval, whyClosed } from '../words/tournament.js';
import { BreakButton } from './break-button.js';

/** What the current player can do: join, take a break and leave. `isIdle` says that no game is running. */
export function PlayerControls({ tournament, isIdle }: { tournament: Tournament; isIdle: boolean }) {
  const { id, state, organiser } = tournament;
  const entrant = ownStanding(tournament);
  const running = runningIn(id, useStore(ownGames));
  const task = useTask();
  const wasIn = useRef(false);
  wasIn.current ||= entrant !== undefined;
  if (!entrant) {
    // Before the start, the standings keep no trace of a player who has gone.
    return (
      <>
        <p id="entered" role="status">
          {wasIn.current && 'You are no longer on the list: you have left, or were removed by the organiser.'}
        </p>
        <Join tournament={tournament} />
      </>
    );
  }
  if (state === 'finished') return entrant.removed ? <p id="entered">You were removed by the organiser.</p> : null;

  const isIn = entrant.state !== 'withdrawn';
  const wording =
    state === 'open'
      ? { label: 'Leave the tournament', question: 'Leave the list of players?', yes: 'Yes, leave' }
      : { label: 'Withdraw', question: 'Withdraw for good, and lose all your unfinished games?', yes: 'Yes, withdraw' };
  return (
    <>
      <p id="entered" role="status">
        {describeNext(tournament, entrant, running.length > 0)}
      </p>
      <GameLinks games={running} />
      <BreakButton tournament={tournament} entrant={entrant} task={task} />
      {isIn && (
        <ConfirmButton
          key={state}
          {...wording}
          isEnabled={!task.isBusy}
          onConfirm={() => withdraw(task, tournament, entrant.player.id)}
        />
      )}
      {isIn && isIdle && organiser.name === null && <FinishButton tournament={tournament} task={task} />}
      <Notice text={task.notice} />
    </>
  );
}

function Join({ tournament }: { tournament: Tournament }) {
  const task = useTask();
  const reason = whyClosed(tournament);
  const join = (form: FormData) =>
    task.run(
      async (options) => (await clientOfSender(form, options.signal)).joinTournament(tournament.id, options),
      refreshTournaments,
    );
  if (reason) return isMe(tournament.organiser.id) ? null : <p id="closed">{reason}</p>;
  return (
    <Form id="join" task={task} onSubmit={join}>
      <SenderFields />
      <Button class="wide" isPrimary isEnabled={!task.isBusy}>
        Join the tournament
      </Button>
    </Form>
  );
}

/** What the organiser can do: start and finish the tournament, remove a player, and delete it. */
export function OrganiserControls({ tournament }: { tournament: Tournament }) {
  const { id, state, standings } = tournament;
  const task = useTask();
  const start = () => task.run((options) => myClient().startTournament(id, options), refreshTournaments);
  const remove = () =>
    task.run(
      ({ signal }) => myClient().deleteTournament(id, { signal }),
      () => go({ screen: 'tournaments' }, { replace: true }),
    );
  const removable = standings.filter(({ removed, player }) => !removed && !isMe(player.id));
  return (
    <Card id="organiser" title="For the organiser">
      {state === 'open' && (
        <Button isPrimary isEnabled={standings.length >= 2 && !task.isBusy} onPress={start}>
          Start the tournament
        </Button>
      )}
      <FinishButton tournament={tournament} task={task} />
      {state !== 'finished' && removable.length > 0 && (
        <Removal tournament={tournament} removable={removable} task={task} />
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

function FinishButton({ tournament: { id, state, finishing }, task }: { tournament: Tournament; task: Task }) {
  if (state !== 'running' || finishing) return null;
  return (
    <ConfirmButton
      label="Finish the tournament"
      question="Make no more games, and end it after those that are running? Unplayed games score for nobody."
      yes="Yes, finish"
      isEnabled={!task.isBusy}
      onConfirm={() => task.run((options) => myClient().finishTournament(id, options), refreshTournaments)}
    />
  );
}

function Removal({ tournament, removable, task }: { tournament: Tournament; removable: Standing[]; task: Task }) {
  const [chosenId, setChosenId] = useState('');
  const names = removable.map(({ player }): [string, string] => [player.id, playerName(player)]);
  // By name, since the standings change their order while the organiser chooses.
  names.sort(([, one], [, other]) => one.localeCompare(other));
  const [id, name] = names.find(([each]) => each === chosenId) ?? ['', ''];
  return (
    <>
      <Select label="Player to remove" options={[['', 'Choose…'], ...names]} value={id} onChange={setChosenId} />
      <ConfirmButton
        key={id}
        label="Remove the player"
        question={`Remove ${isolated(name)}?${describeRemoval(tournament)}`}
        yes="Yes, remove"
        isEnabled={id !== '' && !task.isBusy}
        onConfirm={() => withdraw(task, tournament, id)}
      />
    </>
  );
}

function withdraw(task: Task, { id }: Tournament, playerId: string): void {
  task.run(({ signal }) => myClient().withdrawPlayer(id, playerId, { signal }), refreshTournaments);
}
