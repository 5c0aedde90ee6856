import type { Standing, TournamentSummary } from '../../client/index.js';
import { isolated, playerName } from './game.js';
import { counted, TOURNAMENT_STATES } from './terms.js';

export const ABSENCES: Record<Standing['state'], string> = { active: '', paused: 'on a break', withdrawn: 'withdrawn' };

export function describeState({ state, finishing, standings }: TournamentSummary): string {
  if (finishing) return 'Finishing: the games that are running are the last.';
  if (state !== 'finished') return `${TOURNAMENT_STATES[state]}, with ${counted(standings.length, 'player')}.`;
  return `Finished. ${describeWinners(standings)}`;
}

export function describeWinners(standings: Standing[]): string {
  const winners = standings
    .filter(({ rank, removed }) => rank === 1 && !removed)
    .map(({ player }) => isolated(playerName(player)));
  if (winners.length === 0) return 'Nobody wins.';
  return `${winners.join(' and ')} ${winners.length === 1 ? 'wins' : 'share first place'}.`;
}

/** What comes next for an entrant of a running tournament. */
export function describeNext(
  { standings, gamesPerPair, finishing }: TournamentSummary,
  entrant: Standing,
  isPlaying: boolean,
) {
  if (entrant.state === 'withdrawn')
    return 'You are out of this tournament. The games that you still had count as lost.';
  if (finishing) return isPlaying ? 'This is your last game.' : 'The tournament ends with the games that are running.';
  if (entrant.state === 'paused') return 'You are on a break, and get no new game until you end it.';
  const played = entrant.wins + entrant.draws + entrant.losses;
  const left = (standings.length - 1) * gamesPerPair - played - Number(isPlaying);
  if (isPlaying) return left > 0 ? `After this game you have ${left} more.` : 'This is your last game.';
  if (left <= 0) return 'You have played all your games. The tournament ends when the others have too.';
  return `You have ${counted(left, 'game')} left, and are taken to the next when an opponent is free.`;
}
