import { Button } from '../parts/button.js';
import { Form, ShareLink } from '../parts/fields.js';
import { Loading } from '../parts/loading.js';
import { SenderFields } from '../parts/player-fields.js';
import { ClockFields, RulesFields } from '../parts/settings-fields.js';
import { Card } from '../parts/text.js';
import { useQuery, useTitle } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { clientOfSender, isMe } from '../state/players.js';
import { api } from '../state/server.js';
import { matchSettings, termsOf } from '../state/settings.js';
import { useTask } from '../state/task.js';
import { idTag } from '../words/game.js';
import { Ratings } from './ratings.js';

export function PlayerScreen({ id }: { id: string }) {
  const { data: profile, notice } = useQuery(id, (options) => api().getPlayer(id, options));
  useTitle(profile?.name ?? '');
  if (!profile) return <Loading notice={notice} />;
  return (
    <div class="columns">
      <Card id="ratings" title={<bdi>{profile.name}</bdi>} tools={<span class="note">{idTag(id)}</span>}>
        <Ratings profile={profile} />
        {isMe(id) && <ShareLink label="Whoever has this link can challenge you" />}
      </Card>
      {!isMe(id) && <ChallengeForm id={id} />}
    </div>
  );
}

function ChallengeForm({ id }: { id: string }) {
  const task = useTask();
  function challenge(form: FormData) {
    const first = Math.random() < 0.5 ? '*' : '#';
    const request = { ...termsOf(matchSettings.value), opponent: 'online', reservedFor: id, first } as const;
    task.run(async (options) => (await clientOfSender(form, options.signal)).createGame(request, options), openGame);
  }
  return (
    <Card title="Challenge this player">
      <Form id="challenge" task={task} onSubmit={challenge}>
        <RulesFields store={matchSettings} />
        <ClockFields store={matchSettings} />
        <SenderFields />
        <Button class="wide" isPrimary isEnabled={!task.isBusy}>
          Send the challenge
        </Button>
        <p class="note wide">Who starts is drawn by lot.</p>
      </Form>
    </Card>
  );
}
