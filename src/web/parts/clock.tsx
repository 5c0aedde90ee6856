import { useEffect, useState } from 'preact/hooks';
import { serverNow } from '../state/server.js';
import { describeDuration } from '../words/terms.js';
import { classes } from './button.js';

const TICK_MS = 200;
const URGENT_SECONDS = 5;

/** The whole seconds until `endsAt`, but at most `mostMs`. Renders again as they pass. */
export function useSecondsLeft(endsAt: number | null, mostMs = Infinity): number {
  const [, setShown] = useState(0);
  const read = () => Math.max(0, Math.ceil(Math.min(mostMs, (endsAt ?? Infinity) - serverNow()) / 1000));
  useEffect(() => {
    const timer = endsAt === null ? undefined : setInterval(() => setShown(read()), TICK_MS);
    return () => clearInterval(timer);
  }, [endsAt, mostMs]);
  return read();
}

/** Shows `mostMs`, or counts down to `endsAt`. Display only: the server decides timeouts. */
export function Clock({
  id,
  label,
  mostMs,
  endsAt,
}: {
  id?: string;
  label: string;
  mostMs?: number;
  endsAt: number | null;
}) {
  const seconds = useSecondsLeft(endsAt, mostMs);
  const isUrgent = endsAt !== null && seconds <= URGENT_SECONDS;
  return (
    <span id={id} class={classes('clock', isUrgent && 'urgent')} role="timer" aria-label={label}>
      {describeDuration(seconds)}
    </span>
  );
}
