import type { ComponentChildren } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { useStore } from '../state/hooks.js';
import { chosenName } from '../state/players.js';
import { Button, classes } from './button.js';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** Whether the field spans both columns of its form. */
  isWide?: boolean;
}

export function Form({ onSubmit, ...rest }: { onSubmit: () => unknown; id?: string; children: ComponentChildren }) {
  return (
    <form
      {...rest}
      class="fields"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}

type Options<Value extends string> = Record<Value, string> | [Value, string][];

export function Select<Value extends string>(props: FieldProps<Value> & { options: Options<NoInfer<Value>> }) {
  const { label, value, onChange, isWide, options } = props;
  const id = useId();
  return (
    <div class={classes('field', isWide && 'wide')}>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {(Array.isArray(options) ? options : Object.entries<string>(options)).map(([option, text]) => (
          <option value={option}>{text}</option>
        ))}
      </select>
    </div>
  );
}

export function TextField({ label, value, onChange, isName }: FieldProps<string> & { isName?: boolean }) {
  return (
    <label class="wide">
      {label}
      <input
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        autocomplete={isName ? 'nickname' : 'off'}
        required
      />
    </label>
  );
}

export function NameField() {
  return <TextField label="Your name" value={useStore(chosenName)} onChange={(name) => chosenName.set(name)} isName />;
}

/** A number input, required unless it has a `placeholder`. */
export function NumberField(props: FieldProps<string> & { min: number; max?: number; placeholder?: string }) {
  const { label, onChange, isWide, ...input } = props;
  return (
    <label class={classes(isWide && 'wide')}>
      {label}
      <input
        {...input}
        type="number"
        required={!input.placeholder}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}

export function Checkbox({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="check wide">
      <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Shows this screen's URL with a Copy button. */
export function ShareLink({ label }: { label: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [confirmation, setConfirmation] = useState('');
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(location.href);
      setConfirmation('The link is copied.');
    } catch {
      // Browsers offer the clipboard only to secure pages.
      setConfirmation('The link is selected: copy it from there.');
    }
  }
  return (
    <div class="share">
      <label>
        {label}
        <input id="link" ref={field} value={location.href} readOnly />
      </label>
      <Button onPress={copy}>Copy</Button>
      <p class="note" aria-live="polite">
        {confirmation}
      </p>
    </div>
  );
}
