import { useEffect, useState } from 'preact/hooks';
import type { NewPlayer } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { Form, NameField, ShareLink, SignupKeyField, TextField } from '../parts/fields.js';
import { Card, PlayerLink } from '../parts/text.js';
import { useStore, useTask, useTitle } from '../state/hooks.js';
import { asPlayer, chosenName, createPlayer, makeCurrent, players, refreshName } from '../state/players.js';
import { signInHref } from '../state/router.js';
import { playerName } from '../words/game.js';
import { SignIn } from './sign-in.js';

/** Who this browser plays as. `token` is that of a sign-in link that has just been opened. */
export function MeScreen({ token }: { token?: string }) {
  const stored = useStore(players);
  const current = stored.at(0);
  useTitle('Your player');
  useEffect(() => {
    // A name typed in another form was not meant as a rename, if the player came here to be someone else.
    if (current) chosenName.set(current.name);
    void refreshName();
  }, [current?.id]);
  return (
    <div class="columns">
      <div class="column">
        {token && <SignIn key={token} token={token} />}
        <OwnName player={current} />
        {current && <AnotherDevice key={current.id} player={current} />}
      </div>
      {current && <SomeoneElse others={stored.slice(1)} />}
    </div>
  );
}

function OwnName({ player }: { player: NewPlayer | undefined }) {
  const name = useStore(chosenName);
  const task = useTask();
  const save = () =>
    task.run(
      ({ signal }) => asPlayer(signal, (client) => client.me({ signal })),
      () => null,
    );
  return (
    <Card id="me" title="Your player">
      <p role="status">
        {player ? (
          <>
            You play as <PlayerLink player={player} />.
          </>
        ) : (
          'This browser has no player yet. If you have one on another device, open “Your player” there for a link.'
        )}
      </p>
      <Form id="name" task={task} onSubmit={save}>
        {player ? (
          <TextField label="Your name" value={name} onChange={(typed) => chosenName.set(typed)} isName />
        ) : (
          <NameField />
        )}
        <Button class="wide" isEnabled={!task.isBusy}>
          {player ? 'Rename' : 'Create the player'}
        </Button>
      </Form>
    </Card>
  );
}

function AnotherDevice({ player }: { player: NewPlayer }) {
  const [isShown, setShown] = useState(false);
  return (
    <Card id="device" title="Another device">
      <p>
        A link signs another device in as you. <b>Keep it secret:</b> whoever has it can play as you, and delete your
        player.
      </p>
      <Button onPress={() => setShown(!isShown)}>{isShown ? 'Hide the link' : 'Show the link'}</Button>
      {isShown && <ShareLink label="Open this secret link on the other device" href={signInHref(player.token)} />}
    </Card>
  );
}

function SomeoneElse({ others }: { others: NewPlayer[] }) {
  const [name, setName] = useState('');
  const task = useTask();
  const create = () =>
    task.run(
      ({ signal }) => createPlayer(name, signal),
      () => setName(''),
    );
  return (
    <Card id="someone-else" title="Be someone else">
      <p class="note">A new player starts without games or ratings. This browser keeps the earlier ones.</p>
      {others.map((player) => (
        <Button class="long" onPress={() => makeCurrent(player)}>
          Play as <bdi>{playerName(player)}</bdi>
        </Button>
      ))}
      <Form id="new-player" task={task} onSubmit={create}>
        <TextField label="The new player’s name" value={name} onChange={setName} />
        <SignupKeyField />
        <Button class="wide" isEnabled={!task.isBusy}>
          Create another player
        </Button>
      </Form>
    </Card>
  );
}
