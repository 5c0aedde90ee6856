import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useStore, type Task } from '../state/hooks.js';
import { chosenName, players, signupKey } from '../state/players.js';
import { hrefOf } from '../state/router.js';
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
  onSubmit: () => unknown;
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
        onSubmit();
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
  const name = useStore(chosenName);
  const current = useStore(players).at(0);
  return (
    <>
      <TextField label="Your name" value={name} onChange={(typed) => chosenName.set(typed)} isName />
      {current && name.trim() !== current.name && (
        <p class="note wide">
          This renames <bdi>{current.name}</bdi>, who keeps all games and ratings.{' '}
          <a href={hrefOf({ screen: 'me' })}>Be someone else</a>
        </p>
      )}
      <SignupKeyField />
    </>
  );
}

/** Appears, with the focus, once the server has refused a new player for want of its key. */
export function SignupKeyField() {
  const key = useStore(signupKey);
  const field = useRef<HTMLInputElement>(null);
  const isAsked = key !== null;
  useLayoutEffect(() => field.current?.focus(), [isAsked]);
  if (!isAsked) return null;
  return (
    <label class="wide">
      Sign-up key
      <input
        ref={field}
        value={key}
        onInput={({ currentTarget }) => signupKey.set(currentTarget.value)}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
      />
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
        <input id="link" ref={field} value={url} readOnly />
      </label>
      <Button onPress={copy}>Copy</Button>
      <p class="note" aria-live="polite">
        {confirmation}
      </p>
    </div>
  );
}
