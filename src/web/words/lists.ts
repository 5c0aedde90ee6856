import type { GameSummary, Mark } from '../../client/index.js';
import { other } from '../model/scene.js';
import { isChallenge, isDeclined, isWaiting, ownMark } from '../state/seats.js';
import {
  computerName,
  describeChallenge,
  describeDeclined,
  inviteeName,
  isolated,
  isUnplayed,
  playerName,
  seatOf,
} from './game.js';

const SCORES = { '*': '1 – 0', '#': '0 – 1', Q: '½ – ½', C: 'plays' };

/** A game as a row of a list. */
export function describeListed(game: GameSummary): string {
  const mark = ownMark(game);
  const nameOf = (side: Mark) => isolated(playerName(seatOf(game, side)));
  if (game.opponent === 'local') return 'Two at this screen';
  if (isChallenge(game)) return `${nameOf('*')} ${describeChallenge(game)}`;
  if (isWaiting(game) && !mark) return nameOf('*');
  if (isWaiting(game))
    return game.reservedFor ? `Waiting for ${inviteeName(game)} to accept` : 'Waiting for an opponent';
  if (isDeclined(game)) return describeDeclined(game);
  const unplayed = isUnplayed(game) ? ' without play' : '';
  const isVoid = game.outcome?.reason === 'abandoned';
  const voided = game.tournamentId ? 'Put back' : 'Abandoned';
  if (!mark && isVoid) return `${voided}: ${nameOf('*')} against ${nameOf('#')}`;
  if (!mark) return `${nameOf('*')} ${SCORES[game.status]} ${nameOf('#')}${unplayed}`;

  const opponent = game.opponent === 'computer' ? `the computer (${computerName(game)})` : nameOf(other(mark));
  if (game.status === 'C') return `${game.turn === mark ? 'Your turn against' : 'Waiting for'} ${opponent}`;
  if (isVoid) return `${voided} against ${opponent}`;
  if (game.status === 'Q') return `You drew with ${opponent}`;
  const how = unplayed || (game.outcome?.reason === 'timeout' ? ' on time' : '');
  return `You ${game.status === mark ? 'beat' : 'lost to'} ${opponent}${how}`;
}
