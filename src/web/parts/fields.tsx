import type { ComponentChildren } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { Task } from '../state/task.js';
import { Button, classes } from './button.js';
import { Notice } from './text.js';

const TYPED_FIELDS = 'textarea, input:not([type=checkbox], [type=file])';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** Whether the field spans both columns of its form. */
  isWide?: boolean;
}

interface FormProps {
  id: string;
  /** Its notice is shown at the end of the form, until a field changes. */
  task?: Pick<Task, 'notice' | 'dismiss'>;
  onSubmit: (form: FormData) => unknown;
  children: ComponentChildren;
}

export function Form({ id, task, onSubmit, children }: FormProps) {
  return (
    <form
      id={id}
      class="fields"
      onChange={task?.dismiss}
      // A select fires `input` before `change`, and a render between the two would put its old value back.
      onInput={({ target }) => target instanceof Element && target.matches(TYPED_FIELDS) && task?.dismiss()}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {children}
      {task && <Notice text={task.notice} />}
    </form>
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

export function TextField({ label, value, onChange }: FieldProps<string>) {
  return (
    <label class="wide">
      {label}
      <input value={value} onInput={({ currentTarget }) => onChange(currentTarget.value)} autocomplete="off" required />
    </label>
  );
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

/** Shows the URL of a screen, by default this one, with a Copy button. */
export function ShareLink({ label, href = location.hash }: { label: string; href?: string }) {
  const url = new URL(href, location.href).href;
  const field = useRef<HTMLInputElement>(null);
  const [confirmation, setConfirmation] = useState('');
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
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
        <input class="link" ref={field} value={url} readOnly />
      </label>
      <Button onPress={copy}>Copy</Button>
      <p class="note" aria-live="polite">
        {confirmation}
      </p>
    </div>
  );
}
