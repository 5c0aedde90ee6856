import { useTitle } from '../state/hooks.js';
import { Notice } from './text.js';

/** The placeholder for a screen whose data has not loaded. `notice` says why the server has refused it. */
export function Loading({ notice = '' }: { notice?: string }) {
  useTitle('');
  return (
    <div class="loading">
      <p id="status" role="status">
        {notice ? 'Nothing is here' : 'Loading…'}
      </p>
      <Notice id="notice" text={notice} />
    </div>
  );
}
