import type { Game } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { Button } from '../parts/button.js';
import { Form, ShareLink } from '../parts/fields.js';
import { SenderFields } from '../parts/player-fields.js';
import { clientOfSender } from '../state/players.js';
import { go } from '../state/router.js';
import { clientFor, isChallenge, ownMark } from '../state/seats.js';
import type { Task } from '../state/task.js';
import { describeTerms } from '../words/terms.js';

interface InvitationProps {
  live: LiveGame;
  game: Game;
  task: Task;
}

/** The card for an online game without a guest. It overlays the empty board, so the layout stays when one joins. */
export function Invitation(props: InvitationProps) {
  const { game } = props;
  const starter = game.opener ?? game.first;
  const isHost = ownMark(game) !== null;
  const maySit = game.reservedFor === null || isChallenge(game);
  const start = isHost || maySit ? ((starter === '*') === isHost ? ' You start.' : ' Your opponent starts.') : '';
  return (
    <div id="invitation" class="card">
      <p id="terms">
        {describeTerms(game)}.{start}
      </p>
      {isHost && <AsHost {...props} />}
      {!isHost && (maySit ? <AsGuest {...props} /> : <p class="note">The free seat is kept for another player.</p>)}
    </div>
  );
}

function AsHost({ game, task }: InvitationProps) {
  const cancel = () =>
    task.run(
      (options) => clientFor(game).deleteGame(game.id, options),
      () => go({ screen: 'start' }, { replace: true }),
    );
  return (
    <>
      <ShareLink label="Send this link to your opponent" />
      <Button isEnabled={!task.isBusy} onPress={cancel}>
        Cancel game
      </Button>
    </>
  );
}

function AsGuest({ live, game, task }: InvitationProps) {
  const isInvited = isChallenge(game);
  const join = (form: FormData) =>
    task.run(
      async (options) => (await clientOfSender(form, options.signal)).join(game.id, options),
      (joined) => live.learn(joined),
    );
  // A refusal is shown under the board, since this card goes if someone else has joined.
  return (
    <Form id="join" task={{ ...task, notice: '' }} onSubmit={join}>
      {!isInvited && <SenderFields />}
      <Button class={isInvited ? undefined : 'wide'} isPrimary isEnabled={!task.isBusy}>
        Join the game
      </Button>
      {isInvited && <Button onPress={() => live.send({ kind: 'decline' })}>Decline</Button>}
    </Form>
  );
}
