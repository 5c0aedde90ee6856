import { Button } from '../parts/button.js';
import { Checkbox, Form, Select } from '../parts/fields.js';
import { SenderFields } from '../parts/player-fields.js';
import { ClockFields, RulesFields, useSettings } from '../parts/settings-fields.js';
import { Card } from '../parts/text.js';
import { openGame } from '../state/open-game.js';
import { clientOfSender } from '../state/players.js';
import { api } from '../state/server.js';
import { firstOf, gameSettings, lookOf, otherStarter, requestOf, rulesOf, type Settings } from '../state/settings.js';
import { useTask } from '../state/task.js';
import { figureSide } from '../words/game.js';
import { Ladder } from './ladder.js';

const OPPONENTS = { computer: 'The computer', local: 'Someone at this screen', online: 'Someone online' };

export function NewGameForm() {
  const { settings, bind } = useSettings(gameSettings);
  const { opponent } = settings;
  const task = useTask();
  function start(form: FormData) {
    const request = requestOf(settings);
    task.run(async (options) => {
      const client = opponent === 'online' ? await clientOfSender(form, options.signal) : api();
      return client.createGame(request, options);
    }, openGame);
  }
  return (
    <Card title="New game">
      <Form id="setup" task={task} onSubmit={start}>
        <RulesFields store={gameSettings} />
        <Select label="Opponent" options={OPPONENTS} isWide {...bind('opponent')} />
        {opponent === 'computer' && <Ladder rules={rulesOf(settings)} {...bind('step')} />}
        {opponent === 'online' && <ClockFields store={gameSettings} />}
        <StarterField settings={settings} />
        {opponent === 'online' && <SenderFields />}
        {opponent === 'online' && <Checkbox label="Show it in the lobby" {...bind('listed')} />}
        <Button class="wide" isPrimary isEnabled={!task.isBusy}>
          New game
        </Button>
      </Form>
    </Card>
  );
}

function StarterField({ settings }: { settings: Settings }) {
  const [other, look] = [otherStarter(settings), lookOf(settings)];
  if (other === null) return null;
  const isLocal = other !== 'opponent' && look !== null;
  return (
    <Select
      label="Who starts"
      options={isLocal ? { '*': figureSide(look, '*'), '#': figureSide(look, '#') } : { '*': 'You', '#': 'Opponent' }}
      value={firstOf(settings)}
      onChange={(first) => gameSettings.set({ ...settings, starter: first === '#' ? other : '' })}
      isWide
    />
  );
}
