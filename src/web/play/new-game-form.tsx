import { useId } from 'preact/hooks';
import type { Client } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { hasStones } from '../model/scene.js';
import { Button } from '../parts/button.js';
import { Checkbox, Form, NameField, Select } from '../parts/fields.js';
import { ClockFields, RulesFields, useSettings } from '../parts/settings-fields.js';
import { Card } from '../parts/text.js';
import { useTask, type Task } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { asPlayer } from '../state/players.js';
import { api } from '../state/server.js';
import { gameSettings, lookOf, requestOf, STRONGEST, type Settings } from '../state/settings.js';
import { figureSide } from '../words/game.js';

const OPPONENTS = { computer: 'The computer', local: 'Someone at this screen', online: 'Someone online' };

const LEVELS: Record<Settings['level'], string> = {
  random: 'Random',
  easy: 'Easy',
  medium: 'Medium',
  hard: 'Hard',
  expert: 'Expert',
  strength: 'By strength',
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
  const look = lookOf(settings);
  const task = useTask();
  return (
    <Card title="New game">
      <Form id="setup" task={task} onSubmit={() => startGame(task)}>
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
        {opponent === 'computer' && <StrengthSlider settings={settings} />}
        {opponent === 'local' && !hasStones(look) && (
          <Select
            label="Who starts"
            options={{ '*': figureSide(look, '*'), '#': figureSide(look, '#') }}
            isWide
            {...bind('first')}
          />
        )}
        {opponent === 'online' && <NameField />}
        {opponent === 'online' && <Checkbox label="Show it in the lobby" {...bind('listed')} />}
        <Button class="wide" isPrimary isEnabled={!task.isBusy}>
          New game
        </Button>
      </Form>
    </Card>
  );
}

/** Moving the slider chooses a strength instead of a named level. */
function StrengthSlider({ settings }: { settings: Settings }) {
  const id = useId();
  const isUsed = settings.level === 'strength';
  const use = (strength: string) => gameSettings.set({ ...settings, level: 'strength', strength });
  return (
    <div class="slider wide">
      <label for={id}>Strength</label>
      <input
        id={id}
        type="range"
        min={1}
        max={STRONGEST}
        value={settings.strength}
        aria-valuetext={isUsed ? undefined : 'Not used while a level is chosen'}
        onInput={({ currentTarget }) => use(currentTarget.value)}
        onClick={({ currentTarget }) => use(currentTarget.value)}
      />
      <span aria-hidden="true">{isUsed ? settings.strength : '–'}</span>
    </div>
  );
}
