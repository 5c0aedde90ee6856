import { useEffect, useState } from 'preact/hooks';
import type { NewPlayer } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { ConfirmButton } from '../parts/confirm.js';
import { Form, ShareLink, TextField } from '../parts/fields.js';
import { SignUpFields } from '../parts/player-fields.js';
import { Card, PlayerLink } from '../parts/text.js';
import { useStore, useTitle } from '../state/hooks.js';
import { ownGames, readSoon } from '../state/own-games.js';
import { createPlayer, knownPlayer, makeCurrent, myClient, players, signOut } from '../state/players.js';
import { signInHref } from '../state/router.js';
import { useTask } from '../state/task.js';
import { isolated, playerName } from '../words/game.js';
import { PasteLink, SignIn } from './sign-in.js';

/** Who this browser plays as. `token` is that of a sign-in link that has just been opened. */
export function MeScreen({ token }: { token?: string }) {
  const { current, others, isUnknown } = useStore(players);
  const known = knownPlayer();
  useTitle('Your player');
  useEffect(readSoon, []);
  return (
    <div class="columns">
      <div class="column">
        {token !== undefined && <SignIn key={token} token={token} />}
        <Card id="me" title="Your player">
          <p role="status">
            <CurrentPlayer player={current} isUnknown={isUnknown} />
          </p>
          {known ? <Rename player={known} /> : <SignUp label="Your name" action="Create the player" />}
          {current && <SignOut player={current} />}
        </Card>
        {known && <AnotherDevice player={known} />}
        <PasteLink />
      </div>
      {(known ?? others.length > 0) && (
        <Card id="someone-else" title="Be someone else">
          <p class="note">This browser keeps each player until they sign out, and anyone here can switch to them.</p>
          {others.map((player) => (
            <Button class="long" onPress={() => makeCurrent(player)}>
              Play as <bdi>{playerName(player)}</bdi>
            </Button>
          ))}
          {known && <SignUp label="The new player’s name" action="Create another player" />}
        </Card>
      )}
    </div>
  );
}

function CurrentPlayer({ player, isUnknown }: { player: NewPlayer | null; isUnknown: boolean }) {
  if (!player)
    return <>Nobody is signed in. If you have a player on another device, open “Your player” there for a link.</>;
  return isUnknown ? (
    <>
      The server does not know <bdi>{player.name}</bdi>. The player was deleted, or has a new token, or the server has
      lost its data.
    </>
  ) : (
    <>
      You play as <PlayerLink player={player} />.
    </>
  );
}

function SignUp({ label, action }: { label: string; action: string }) {
  const task = useTask();
  const create = (form: FormData) =>
    task.run(
      ({ signal }) => createPlayer(form, signal),
      () => null,
    );
  return (
    <Form id="new-player" task={task} onSubmit={create}>
      <SignUpFields label={label} />
      <Button class="wide" isEnabled={!task.isBusy}>
        {action}
      </Button>
    </Form>
  );
}

function Rename({ player }: { player: NewPlayer }) {
  const [typed, setTyped] = useState<string | null>(null);
  const task = useTask();
  const rename = () =>
    task.run(
      ({ signal }) => myClient().rename((typed ?? player.name).trim(), { signal }),
      ({ name }) => {
        makeCurrent({ ...player, name });
        setTyped(null);
      },
    );
  return (
    <Form id="name" task={task} onSubmit={rename}>
      <TextField label="Your name" value={typed ?? player.name} onChange={setTyped} />
      <Button class="wide" isEnabled={!task.isBusy}>
        Rename
      </Button>
    </Form>
  );
}

function SignOut({ player }: { player: NewPlayer }) {
  const isPlaying = useStore(ownGames).some(({ turn }) => turn !== null);
  const warning = isPlaying ? ' Your running games go on without you.' : '';
  return (
    <ConfirmButton
      label="Sign out"
      question={`This browser will forget ${isolated(player.name)}, and only this link signs you in again.${warning}`}
      yes="Yes, sign out"
      onConfirm={signOut}
    >
      <ShareLink
        label="Keep this secret link, and paste it on this screen to come back"
        href={signInHref(player.token)}
      />
    </ConfirmButton>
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
