import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Game, Query, VariantName } from '../../client/index.js';
import { Store } from '../model/store.js';
import { Button } from '../parts/button.js';
import { Checkbox, Form, NumberField, Select } from '../parts/fields.js';
import { useStore } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { api } from '../state/server.js';
import { customRules, gameSettings } from '../state/settings.js';
import { useTask } from '../state/task.js';
import { describeImportRefusal } from '../words/refusals.js';
import { describeRules, VARIANT_NAMES } from '../words/terms.js';

/** The import's timeout is long, since a file can be large and a connection slow. */
const TIMEOUT_MS = 30_000;
/** Enough of a file for the server to open it, or to refuse it as too large. */
const MOST_BYTES = 2 ** 21;

const RULES = { stated: 'As it says, or else gomoku', ...VARIANT_NAMES, custom: 'The custom board above' };

/** How a record is to be read. */
interface Choices {
  rules: VariantName | 'custom' | 'stated';
  number: string;
  isFromBottom: boolean;
  /** Whether a record has been opened with these, unchanged since. If so, the next record resets them. */
  wereTried: boolean;
}

const NO_CHOICES: Choices = { rules: 'stated', number: '', isFromBottom: false, wereTried: false };

interface Draft extends Choices {
  /** A chosen file, or pasted text. */
  record: File | string;
  isShown: boolean;
}

/** The form outlives its screen, so that a record that opened under the wrong rules can be opened again. */
const draft = new Store<Draft>({ ...NO_CHOICES, record: '', isShown: false });

function edit(changes: Partial<Draft>): void {
  draft.set({ ...draft.value, ...changes });
}

function choose(choices: Partial<Choices>): void {
  edit({ ...choices, wereTried: false });
}

function dropTriedChoices(): void {
  if (draft.value.wereTried) edit(NO_CHOICES);
}

export function RecordForm() {
  const { rules, number, isFromBottom, record, isShown } = useStore(draft);
  const task = useTask(describeImportRefusal);
  const [complaint, setComplaint] = useState('');
  const fileField = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const shown = new DataTransfer();
    if (record instanceof File) shown.items.add(record);
    if (fileField.current) fileField.current.files = shown.files;
  }, [record]);

  async function open() {
    const chosen = draft.value;
    const text = typeof chosen.record === 'string' ? chosen.record : await chosen.record.text();
    // The server would take an empty record for a game without moves.
    if (text.trim() === '')
      return setComplaint(chosen.record instanceof File ? 'That file is empty.' : 'Choose a file, or paste a record.');
    edit({ wereTried: true });
    task.run(
      (options) => api().importGame(chosen.record, queryOf(chosen), options),
      (game) => {
        dropTriedChoices();
        openGame(game).remark(chosen.rules === 'stated' ? describeAssumption(game, text) : '');
      },
      TIMEOUT_MS,
    );
  }

  async function openFile(file: File | null | undefined) {
    if (!file) return;
    dropTriedChoices();
    // Keep a copy, since a browser refuses to read a chosen file that has changed since.
    edit({ record: new File([await file.slice(0, MOST_BYTES).arrayBuffer()], file.name) });
    await open();
  }

  function dismiss() {
    setComplaint('');
    task.dismiss();
  }

  return (
    <details class="card" open={isShown} onToggle={({ currentTarget }) => edit({ isShown: currentTarget.open })}>
      <summary>Open a record</summary>
      <Form id="record" task={{ notice: complaint || task.notice, dismiss }} onSubmit={open}>
        <Select label="Its rules" options={RULES} value={rules} onChange={(value) => choose({ rules: value })} isWide />
        <NumberField
          label="Which game, if it holds several"
          min={1}
          placeholder="The only one"
          value={number}
          onChange={(value) => choose({ number: value })}
          isWide
        />
        <Checkbox
          label="Row 1 is at the bottom"
          value={isFromBottom}
          onChange={(value) => choose({ isFromBottom: value })}
        />
        <label class="wide">
          An SGF, psq or pos file
          <input
            ref={fileField}
            type="file"
            onChange={({ currentTarget }) => void openFile(currentTarget.files?.item(0))}
          />
        </label>
        <label class="wide">
          Or paste one
          <textarea
            rows={2}
            placeholder="h8i9g7, or 4453"
            value={typeof record === 'string' ? record : ''}
            onPaste={dropTriedChoices}
            onInput={({ currentTarget }) => edit({ record: currentTarget.value })}
          />
        </label>
        <Button class="wide" isEnabled={!task.isBusy}>
          Open
        </Button>
      </Form>
    </details>
  );
}

function queryOf({ rules, number, isFromBottom }: Choices): Query<'importGame'> {
  const query = {
    rowsFrom: isFromBottom ? 'bottom' : undefined,
    game: number === '' ? undefined : Number(number),
  } as const;
  if (rules === 'stated') return query;
  if (rules !== 'custom') return { ...query, variant: rules };
  const { maxMarks, gravity, ...custom } = customRules(gameSettings.value);
  return { ...query, ...custom, variant: gravity ? 'connect4' : undefined };
}

/** The server falls back on plain gomoku, which only SGF's `RU` can also ask for. */
function describeAssumption({ rules }: Game, record: string): string {
  const isGomoku = rules.winLength === 5 && rules.overlineWins && rules.blockedWins && !rules.fouls && !rules.gravity;
  if (!isGomoku || /\bRU\s*\[/.test(record)) return '';
  return `The record names no rules, so gomoku was assumed: ${describeRules(rules)}. If that is wrong, choose “Its rules” under “Open a record”, and press Open.`;
}
