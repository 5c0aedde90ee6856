import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../parts/button.js';
import { Form, TextField } from '../parts/fields.js';
import { Card, Notice, PlayerLink } from '../parts/text.js';
import { useQuery } from '../state/hooks.js';
import { makeCurrent, onPlayerChange, players } from '../state/players.js';
import { go, route, signInHref } from '../state/router.js';
import { api } from '../state/server.js';

const close = () => go({ screen: 'me' }, { replace: true });

// A link that was left unanswered must not sign anyone in when the current player signs out.
onPlayerChange(() => 'token' in route.value && close());

/** Signs in with the token of a link. If the browser already plays as someone else, it asks first. */
export function SignIn({ token }: { token: string }) {
  // A token with other characters cannot be put in a header, so the call would fail for ever.
  const isWellFormed = /^[\w.~+/=-]+$/.test(token);
  const { data: profile, refusal } = useQuery(isWellFormed ? token : null, (options) => api(token).me(options));
  const { current } = players.value;
  function signIn() {
    if (profile) makeCurrent({ id: profile.id, name: profile.name, token });
    close();
  }

  const mustAsk = current !== null && current.token !== token;
  useEffect(() => {
    if (profile && !mustAsk) signIn();
  }, [profile]);

  // A link may have been pasted far down the screen.
  const status = useRef<HTMLParagraphElement>(null);
  useEffect(() => status.current?.focus(), [profile]);

  const isDead = !isWellFormed || refusal !== null;
  return (
    <Card id="sign-in" title="Sign in">
      <p ref={status} role="status" tabIndex={-1}>
        {profile && mustAsk && (
          <>
            This link signs you in as <PlayerLink player={profile} />. This browser keeps{' '}
            <PlayerLink player={current} />, so you can switch back.
          </>
        )}
      </p>
      {profile && mustAsk && (
        <div class="fields">
          <Button isPrimary onPress={signIn}>
            Sign in
          </Button>
          <Button onPress={close}>Not now</Button>
        </div>
      )}
      <Notice text={isDead ? 'This link signs nobody in. Get a new one on your other device.' : ''} />
    </Card>
  );
}

/** Takes a sign-in link without opening it, since a browser keeps every address that it opens in its history. */
export function PasteLink() {
  const [link, setLink] = useState('');
  function use() {
    go({ screen: 'me', token: link.trim().split(signInHref('')).at(-1) }, { replace: true });
    setLink('');
  }
  return (
    <Card title="Have a link?">
      <p class="note">On a shared computer, paste it here. A link that you open stays in the browser’s history.</p>
      <Form id="paste-link" onSubmit={use}>
        <TextField label="Your secret link" value={link} onChange={setLink} />
        <Button class="wide">Use the link</Button>
      </Form>
    </Card>
  );
}
