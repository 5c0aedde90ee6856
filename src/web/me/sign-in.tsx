import { useEffect } from 'preact/hooks';
import { Button } from '../parts/button.js';
import { Card, Notice, PlayerLink } from '../parts/text.js';
import { useQuery } from '../state/hooks.js';
import { makeCurrent, players } from '../state/players.js';
import { go } from '../state/router.js';
import { api } from '../state/server.js';

/** Signs in with the token of a link. If the browser already plays as someone else, it asks first. */
export function SignIn({ token }: { token: string }) {
  // A token with other characters cannot be put in a header, so the call would fail for ever.
  const isWellFormed = /^[\w.~+/=-]+$/.test(token);
  const { data: profile, refusal } = useQuery(isWellFormed ? token : null, (options) => api(token).me(options));
  const { current } = players.value;
  const close = () => go({ screen: 'me' }, { replace: true });
  function signIn() {
    if (profile) makeCurrent({ id: profile.id, name: profile.name, token });
    close();
  }

  const mustAsk = current !== null && current.token !== token;
  useEffect(() => {
    if (profile && !mustAsk) signIn();
  }, [profile]);

  const isDead = !isWellFormed || refusal !== null;
  return (
    <Card id="sign-in" title="Sign in">
      <p role="status">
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
