import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStore } from '../state/hooks.js';
import { knownPlayer, needsSignupKey, players, SIGN_UP_FIELDS } from '../state/players.js';
import { hrefOf } from '../state/router.js';

/** Says who sends a form, or asks for a name if that is nobody yet. It never renames a player. */
export function SenderFields() {
  const { current, isUnknown } = useStore(players);
  const name = <bdi>{current?.name}</bdi>;
  return (
    <>
      {current && (
        <p class="note wide">
          {isUnknown ? <>The server does not know {name}, so this makes a new player.</> : <>You play as {name}.</>}{' '}
          <a href={hrefOf({ screen: 'me' })}>Be someone else</a>
        </p>
      )}
      {!knownPlayer() && <SignUpFields label="Your name" />}
    </>
  );
}

/** What a new player needs. The text stays in the fields, so that it serves only the form that it was typed in. */
export function SignUpFields({ label }: { label: string }) {
  const needsKey = useStore(needsSignupKey);
  const keyField = useRef<HTMLInputElement>(null);
  const neededKeyAtFirst = useRef(needsKey);
  useLayoutEffect(() => {
    if (!neededKeyAtFirst.current) keyField.current?.focus();
  }, [needsKey]);
  return (
    <>
      <label class="wide">
        {label}
        <input name={SIGN_UP_FIELDS.name} autocomplete="nickname" required />
      </label>
      {needsKey && (
        <label class="wide">
          Sign-up key
          <input ref={keyField} name={SIGN_UP_FIELDS.key} autocomplete="off" autocapitalize="none" spellcheck={false} />
        </label>
      )}
    </>
  );
}
