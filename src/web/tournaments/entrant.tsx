import type { Standing, Tournament } from '../../client/index.js';
import { Button } from '../parts/button.js';
import type { Task } from '../state/hooks.js';
import { refreshTournaments } from '../state/own-games.js';
import { ownPlayer, players } from '../state/players.js';
import { api } from '../state/server.js';

/** The standing of this browser's player in a tournament. The current player comes before other stored ones. */
export function ownStanding({ standings }: Tournament): Standing | undefined {
  return players.value.flatMap(({ id }) => standings.filter(({ player }) => player.id === id)).at(0);
}

/** Takes a break or ends it, where the tournament allows that. */
export function BreakButton({ tournament, task }: { tournament: Tournament; task: Task }) {
  const entrant = ownStanding(tournament);
  if (!tournament.dropIn || tournament.state !== 'running' || !entrant || entrant.state === 'withdrawn') return null;
  const isPaused = entrant.state === 'paused';
  const client = api(ownPlayer(entrant.player.id)?.token);
  const call = isPaused ? client.resumeTournament : client.pauseTournament;
  return (
    <Button
      isPrimary={isPaused}
      isEnabled={!task.isBusy}
      onPress={() => task.run(({ signal }) => call(tournament.id, { signal }), refreshTournaments)}
    >
      {isPaused ? 'End the break' : 'Take a break'}
    </Button>
  );
}
