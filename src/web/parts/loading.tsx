import { useTitle } from '../state/hooks.js';
import { Notice } from './text.js';

/** The placeholder for a screen whose data has not loaded. */
export function Loading({ notice, isRefused = false }: { notice: string; isRefused?: boolean }) {
  useTitle('');
  return (
    <div class="loading">
      <p id="status" role="status">
        {isRefused ? 'Nothing is here' : 'Loading…'}
      </p>
      <Notice id="notice" text={notice} />
    </div>
  );
}
