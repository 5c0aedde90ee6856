import { useState } from 'preact/hooks';
import type { Query, VariantName } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { Checkbox, Form, NumberField, Select } from '../parts/fields.js';
import { Notice } from '../parts/text.js';
import { useTask } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { api } from '../state/server.js';
import { customRules, gameSettings } from '../state/settings.js';
import { VARIANT_NAMES } from '../words/terms.js';

/** The import's timeout is long, since a file can be large and a connection slow. */
const TIMEOUT_MS = 30_000;

type RulesChoice = VariantName | 'custom' | 'stated';

const RULES = { stated: 'As it says, or else gomoku', ...VARIANT_NAMES, custom: 'The custom board above' };

export function RecordForm() {
  const [rules, setRules] = useState<RulesChoice>('stated');
  const [isFromBottom, setFromBottom] = useState(false);
  const [number, setNumber] = useState('');
  const [text, setText] = useState('');
  const task = useTask();

  function open(record: string | Blob) {
    const query: Query<'importGame'> = {
      ...rulesQuery(rules),
      rowsFrom: isFromBottom ? 'bottom' : undefined,
      game: number === '' ? undefined : Number(number),
    };
    task.run((options) => api().importGame(record, query, options), openGame, TIMEOUT_MS);
  }

  function openFile(input: HTMLInputElement) {
    const file = input.files?.item(0);
    if (file) open(file);
    // Reset the input, so that the same file can be chosen again under other rules.
    input.value = '';
  }

  return (
    <details class="card">
      <summary>Open a record</summary>
      <Form id="record" onSubmit={() => open(text)}>
        <Select label="Its rules" options={RULES} value={rules} onChange={setRules} isWide />
        <NumberField
          label="Which game, if it holds several"
          min={1}
          placeholder="The only one"
          value={number}
          onChange={setNumber}
          isWide
        />
        <Checkbox label="Row 1 is at the bottom" value={isFromBottom} onChange={setFromBottom} />
        <label class="wide">
          An SGF, psq or pos file
          <input type="file" onChange={({ currentTarget }) => openFile(currentTarget)} />
        </label>
        <label class="wide">
          Or paste one
          <textarea
            rows={2}
            placeholder="h8i9g7"
            required
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        <Button class="wide" isEnabled={!task.isBusy}>
          Open
        </Button>
        <Notice text={task.notice} />
      </Form>
    </details>
  );
}

function rulesQuery(choice: RulesChoice): Query<'importGame'> {
  if (choice === 'stated') return {};
  if (choice !== 'custom') return { variant: choice };
  const { maxMarks, ...rules } = customRules(gameSettings.value);
  return rules;
}
