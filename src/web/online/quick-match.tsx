import { Button } from '../parts/button.js';
import { Form } from '../parts/fields.js';
import { SenderFields } from '../parts/player-fields.js';
import { ClockFields, RulesFields } from '../parts/settings-fields.js';
import { Card } from '../parts/text.js';
import { useDelay } from '../state/delays.js';
import { useStore } from '../state/hooks.js';
import { matchSettings, termsOf } from '../state/settings.js';
import { search, startSearch, stopSearch } from './search.js';

const PROGRESS = { idle: '', looking: 'Looking for someone who wants the same game…', stopping: 'Stopping…' };

export function QuickMatch() {
  const { phase, notice, transient } = useStore(search);
  useDelay(transient);
  const isIdle = phase === 'idle';
  // One button starts and stops the search, so the keyboard's focus stays where it is.
  return (
    <Card title="Quick match">
      <Form
        id="match"
        task={{ notice, dismiss: () => search.set({ ...search.value, notice: '' }) }}
        onSubmit={(form) => (isIdle ? startSearch(termsOf(matchSettings.value), form) : stopSearch())}
      >
        <fieldset class="fields wide" aria-label="Terms" disabled={!isIdle}>
          <RulesFields store={matchSettings} />
          <ClockFields store={matchSettings} />
        </fieldset>
        <SenderFields />
        <Button class="wide" isPrimary={isIdle} isEnabled={phase !== 'stopping'}>
          {isIdle ? 'Find an opponent' : 'Stop looking'}
        </Button>
        <p class="note wide" role="status">
          {PROGRESS[phase]}
        </p>
      </Form>
    </Card>
  );
}
