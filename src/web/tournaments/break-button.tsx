import type { Standing, Tournament } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { refreshTournaments } from '../state/own-games.js';
import { myClient } from '../state/players.js';
import type { Task } from '../state/task.js';

/** Takes a break or ends it, where the tournament allows that. */
export function BreakButton({ tournament, entrant, task }: { tournament: Tournament; entrant: Standing; task: Task }) {
  if (!tournament.dropIn || tournament.state !== 'running' || tournament.finishing || entrant.state === 'withdrawn')
    return null;
  const isPaused = entrant.state === 'paused';
  const client = myClient();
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
