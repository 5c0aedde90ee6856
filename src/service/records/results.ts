import { asText, writeCsvHeader, writeCsvRows } from '../../formats/csv.js';
import { positionOf, type GameState } from '../../game/game.js';
import { other, type Mark } from '../../rules/rules.js';
import type { GameStore } from '../games/store.js';
import type { PageKey } from '../paging.js';
import { sgfOf } from './records.js';

/**
 * - `csv`: a row for each game, for a spreadsheet.
 * - `sgf`: one collection, with every move.
 */
export type ResultsFormat = 'csv' | 'sgf';

/** Few enough that even the longest games hold the event loop for only a moment. */
const GAMES_IN_A_PART = 25;

export const RESULT_COLUMNS = [
  'gameId',
  'endedAt',
  'firstId',
  'firstName',
  'secondId',
  'secondName',
  'firstPoints',
  'secondPoints',
  'reason',
  'moves',
];

/** A tournament's finished games as one file, oldest first. It is read in parts, since there can be 40,000. */
export class Results {
  constructor(private readonly games: GameStore) {}

  async *partsOf(tournamentId: string, format: ResultsFormat): AsyncGenerator<string, void> {
    if (format === 'csv') yield writeCsvHeader(RESULT_COLUMNS);
    let after: PageKey | null = null;
    do {
      const { items, next } = await this.games.oldestInTournament(tournamentId, { limit: GAMES_IN_A_PART, after });
      const counted = items.filter(({ status, ending }) => status !== 'C' && ending !== 'abandoned');
      yield format === 'csv' ? writeCsvRows(counted.map(rowOf)) : counted.map(sgfOf).join('');
      after = next;
    } while (after);
  }
}

function rowOf(game: GameState) {
  const { id, updatedAt, status, host, guest, ending, moves } = game;
  const first = game.swap2?.opener ?? game.first;
  const sides = [first, other(first)];
  const players = sides.map((side) => (side === '*' ? host : guest));
  const pointsOf = (side: Mark) => (status === 'Q' ? 0.5 : Number(status === side));
  return [
    id,
    new Date(updatedAt).toISOString(),
    ...players.flatMap((player) => [player?.id ?? null, asText(player?.name ?? '')]),
    ...sides.map(pointsOf),
    ending ?? positionOf(game).result?.reason ?? null,
    moves.length,
  ];
}
