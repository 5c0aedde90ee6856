import type { Game, Mark, Tournament } from '../../client/index.js';

/** Replaces control characters, which in others' text could inject terminal escapes or forge a line. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\ufffd');
}

export function quoteName(name: string | null | undefined): string {
  return typeof name === 'string' ? printable(JSON.stringify(name)) : 'a deleted player';
}

/** Node's fetch says only "fetch failed", and keeps the reason in `cause`. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return printable(String(error));
  return error.cause instanceof Error && error.cause.message !== '' ? causeOf(error.cause) : printable(error.message);
}

/** Names a game for a log line: `Game ID against "Name"`. */
export function describeGame({ id, host, guest }: Game, side: Mark): string {
  return `Game ${id} against ${quoteName((side === '*' ? guest : host)?.name)}`;
}

export function describeResult({ status, outcome }: Game, side: Mark): string {
  return `${status === 'Q' ? 'drawn' : status === side ? 'won' : 'lost'} (${String(outcome?.reason)})`;
}

export function describeStandings({ name, standings }: Tournament): string {
  const lines = standings.map(
    ({ rank, points, player, removed }) =>
      `${`${rank}.`.padStart(3)} ${points.toFixed(1).padStart(6)}  ${quoteName(player.name)}${removed ? ' (removed)' : ''}`,
  );
  return [`The tournament ${quoteName(name)} has finished:`, ...lines].join('\n');
}
