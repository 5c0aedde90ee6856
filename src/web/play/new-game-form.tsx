import type { Client, Level } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { hasStones } from '../model/scene.js';
import { Button } from '../parts/button.js';
import { Checkbox, Form, NameField, Select } from '../parts/fields.js';
import { ClockFields, RulesFields, useSettings } from '../parts/settings-fields.js';
import { Card, Notice } from '../parts/text.js';
import { useTask, type Task } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { asPlayer } from '../state/players.js';
import { api } from '../state/server.js';
import { gameSettings, lookOf, requestOf } from '../state/settings.js';

const OPPONENTS = { computer: 'The computer', local: 'Someone at this screen', online: 'Someone online' };

const LEVELS: Record<Level, string> = {
  random: 'Random',
  easy: 'Easy',
  medium: 'Medium',
  hard: 'Hard',
  expert: 'Expert',
};

export function startGame(task: Task, then?: (live: LiveGame) => void): void {
  const request = requestOf(gameSettings.value);
  task.run(
    (options) => {
      const create = (client: Client) => client.createGame(request, options);
      return request.opponent === 'online' ? asPlayer(options.signal, create) : create(api());
    },
    (game) => {
      const live = openGame(game);
      then?.(live);
    },
  );
}

export function NewGameForm() {
  const { settings, bind } = useSettings(gameSettings);
  const { opponent } = settings;
  const task = useTask();
  return (
    <Card title="New game">
      <Form id="setup" onSubmit={() => startGame(task)}>
        <RulesFields store={gameSettings} />
        <Select label="Opponent" options={OPPONENTS} isWide {...bind('opponent')} />
        {opponent === 'computer' && <Select label="Level" options={LEVELS} {...bind('level')} />}
        {opponent === 'online' && <ClockFields store={gameSettings} />}
        {opponent !== 'local' && (
          <Select
            label="Who starts"
            options={{ '*': 'You', '#': 'Opponent' }}
            isWide={opponent === 'online'}
            {...bind('first')}
          />
        )}
        {opponent === 'local' && !hasStones(lookOf(settings)) && (
          <Select label="Who starts" options={{ '*': 'Crosses', '#': 'Circles' }} isWide {...bind('first')} />
        )}
        {opponent === 'online' && <NameField />}
        {opponent === 'online' && <Checkbox label="Show it in the lobby" {...bind('listed')} />}
        <Button class="wide" isPrimary isEnabled={!task.isBusy}>
          New game
        </Button>
        <Notice text={task.notice} />
      </Form>
    </Card>
  );
}
