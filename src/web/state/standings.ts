import type { GameSummary, Standing, TournamentSummary } from '../../client/index.js';
import { isMe } from './players.js';

/* What follows from a tournament's standings. */

/** The API's limit. */
export const MOST_PLAYERS = 64;

export function ownStanding({ standings }: TournamentSummary): Standing | undefined {
  return standings.find(({ player }) => isMe(player.id));
}

/** The games that a player has not finished, a running one included. A forfeit counts as finished. */
export function gamesLeft({ standings, gamesPerPair }: TournamentSummary, { wins, draws, losses }: Standing): number {
  return (standings.length - 1) * gamesPerPair - wins - draws - losses;
}

/** The players on a break who still owe a game, apart from any of the `running` ones. */
export function awaitedPlayers(tournament: TournamentSummary, running: GameSummary[]): Standing[] {
  if (tournament.state !== 'running' || tournament.finishing) return [];
  const isPlaying = ({ player }: Standing) =>
    running.some(({ host, guest }) => [host?.id, guest?.id].includes(player.id));
  return tournament.standings.filter(
    (row) => row.state === 'paused' && gamesLeft(tournament, row) > Number(isPlaying(row)),
  );
}

/** Whether the player is the only one who is awaited, and has a part in every game that is left. */
export function waitsOnlyForMe(tournament: TournamentSummary): boolean {
  const awaited = awaitedPlayers(tournament, []);
  if (awaited.length !== 1 || !isMe(awaited[0].player.id)) return false;
  const others = tournament.standings.filter((row) => row !== awaited[0] && row.state !== 'withdrawn');
  return others.reduce((sum, row) => sum + gamesLeft(tournament, row), 0) === gamesLeft(tournament, awaited[0]);
}

export function runningIn(tournamentId: string, games: GameSummary[]): GameSummary[] {
  return games.filter((game) => game.tournamentId === tournamentId && game.status === 'C');
}
