import type { GameSummary, Standing, TournamentSummary } from '../../client/index.js';
import { awaitedPlayers, gamesLeft, MOST_PLAYERS, waitsOnlyForMe } from '../state/standings.js';
import { isolated, playerName } from './game.js';
import { counted, TOURNAMENT_STATES } from './terms.js';

const ABSENCES: Record<Standing['state'], string> = { active: '', paused: 'on a break', withdrawn: 'withdrawn' };

const NO_ORGANISER = 'Its organiser has been deleted, so it cannot start.';

export function describeAbsence({ state, removed }: Standing): string {
  return removed ? 'removed by the organiser' : ABSENCES[state];
}

export function describeState({ state, finishing, standings }: TournamentSummary): string {
  if (finishing) return 'Finishing: the games that are running are the last.';
  if (state !== 'finished') return `${TOURNAMENT_STATES[state]}, with ${counted(standings.length, 'player')}.`;
  return `Finished. ${describeWinners(standings)}`;
}

export function describeWinners(standings: Standing[]): string {
  const winners = standings.filter(({ rank, removed }) => rank === 1 && !removed);
  if (winners.length === 0) return 'Nobody wins.';
  return `${namesOf(winners)} ${winners.length === 1 ? 'wins' : 'share first place'}.`;
}

/** Whom the tournament is waiting for, apart from the players of its running games. */
export function describeAwaited(tournament: TournamentSummary, running: GameSummary[] | null): string {
  const awaited = running ? awaitedPlayers(tournament, running) : [];
  if (awaited.length === 0) return '';
  return `Waiting for ${namesOf(awaited)} to come back from a break.`;
}

/** Why no more players can join, or '' if they can. */
export function whyClosed({ state, dropIn, finishing, standings, organiser }: TournamentSummary): string {
  if (state === 'finished') return 'It is over, so nobody can join.';
  if (finishing) return 'It is finishing, so nobody more can join.';
  if (state === 'running' && !dropIn) return 'It has started, and takes no latecomers.';
  if (state === 'open' && organiser.name === null) return NO_ORGANISER;
  return standings.length < MOST_PLAYERS ? '' : `It is full: a tournament has at most ${MOST_PLAYERS} players.`;
}

/** What comes next for an entrant of an unfinished tournament. */
export function describeNext(tournament: TournamentSummary, entrant: Standing, isPlaying: boolean): string {
  const { state, organiser, finishing } = tournament;
  if (state === 'open')
    return organiser.name === null ? NO_ORGANISER : 'You are in. When it starts, you are taken to your game.';
  if (entrant.state === 'withdrawn') {
    const out = entrant.removed ? 'You were removed by the organiser.' : 'You have withdrawn.';
    // Finishing has settled the forfeits, so leaving after it adds none.
    if (finishing) return isPlaying ? `${out} This game goes on.` : out;
    return `${out} ${isPlaying ? 'This game goes on, and your other games' : 'The games that you still had'} count as lost.`;
  }
  if (finishing) return isPlaying ? 'This is your last game.' : 'The tournament ends with the games that are running.';
  if (!isPlaying && waitsOnlyForMe(tournament)) return 'You are on a break, and everyone else is waiting for you.';
  if (entrant.state === 'paused') return 'You are on a break, and get no new game until you end it.';
  const left = gamesLeft(tournament, entrant) - Number(isPlaying);
  if (isPlaying) return left > 0 ? `After this game you have ${left} more.` : 'This is your last game.';
  if (left <= 0) return 'You have played all your games. The tournament ends when the others have too.';
  return `You have ${counted(left, 'game')} left, and are taken to the next when an opponent is free.`;
}

/** What a removal does to a player, to follow the question. */
export function describeRemoval({ state, finishing }: TournamentSummary): string {
  if (state === 'open') return '';
  if (finishing) return ' They rank last.';
  return ' They rank last, lose the games that are not under way, and cannot come back. If they have only gone home, finish the tournament instead.';
}

function namesOf(rows: Standing[]): string {
  return new Intl.ListFormat('en-GB').format(rows.map(({ player }) => isolated(playerName(player))));
}
