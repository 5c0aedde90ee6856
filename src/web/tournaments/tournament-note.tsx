import type { Game, GameSummary, Standing, Tournament } from '../../client/index.js';
import { Notice, Sentence } from '../parts/text.js';
import { useQuery, useStore, type QueryResult } from '../state/hooks.js';
import { tournamentChanges } from '../state/own-games.js';
import { readerClient } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { ownMark } from '../state/seats.js';
import { ownStanding } from '../state/standings.js';
import { useTask } from '../state/task.js';
import { describeAwaited, describeNext, describeWinners } from '../words/tournament.js';
import { BreakButton } from './break-button.js';
import { useRunningGames } from './live-boards.js';

/** The polling interval, for spectators. Players get changes from their stream at once. */
const REFRESH_MS = 3000;

/** Keeps a tournament current. A new `stage` discards the copy from before it. */
export function useTournament(id: string | null, stage = ''): QueryResult<Tournament> {
  const refreshKey = useStore(tournamentChanges);
  return useQuery(id && id + stage, (options) => readerClient().getTournament(id ?? '', options), {
    everyMs: REFRESH_MS,
    refreshKey,
  });
}

/** Says, under a tournament's game, what comes after it. */
export function TournamentNote({
  game,
  query: { data: tournament, refusal },
}: {
  game: Game;
  query: QueryResult<Tournament>;
}) {
  const task = useTask();
  const isDeleted = refusal?.code === 'tournament-not-found';
  const entrant = tournament && ownMark(game) ? ownStanding(tournament) : undefined;
  const running = useRunningGames(game.status !== 'C' && entrant?.state === 'active' ? tournament : null);
  const text = tournament
    ? describeAfter(game, tournament, entrant, running)
    : isDeleted && 'The tournament was deleted, so no more games come.';
  return (
    <div id="next">
      <p aria-live="polite">{text && <Sentence text={text} />}</p>
      {tournament && <a href={hrefOf({ screen: 'tournament', id: tournament.id })}>The tournament</a>}
      {tournament && entrant && <BreakButton tournament={tournament} entrant={entrant} task={task} />}
      <Notice text={task.notice} />
    </div>
  );
}

function describeAfter(
  game: Game,
  tournament: Tournament,
  entrant: Standing | undefined,
  running: GameSummary[] | null,
): string {
  if (tournament.state === 'finished') return `The tournament is over. ${describeWinners(tournament.standings)}`;
  return [
    game.outcome?.reason === 'abandoned' && 'One of the players was away before it began.',
    entrant ? describeNext(tournament, entrant, game.status === 'C') : 'The tournament goes on.',
    describeAwaited(tournament, running),
  ]
    .filter(Boolean)
    .join(' ');
}
