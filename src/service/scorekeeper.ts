import { rateGame, UNRATED, type Score } from '../competition/ratings.js';
import { recordResult } from '../competition/tournament.js';
import type { GameState } from '../game/game.js';
import type { VariantName } from '../rules/variants.js';
import type { PlayerRating } from './model.js';
import { OneAtATime } from './one-at-a-time.js';
import { advance } from './pairings.js';
import type { Commit, Store } from './store.js';

/** What the end of a game brings with it, and the game with its `ratingChange`. */
export interface Consequences extends Pick<Commit, 'results' | 'ratings' | 'tournament'> {
  game: GameState;
}

/**
 * Works out what follows from a result: records, ratings, and a tournament's next games. It is all written in the
 * commit that ends the game, and only if what it was worked out from still stands, so it happens exactly once.
 */
export class Scorekeeper {
  /** A tournament's games that end together would otherwise all but one have to be worked out again. */
  private readonly tournaments = new OneAtATime();

  constructor(private readonly store: Store) {}

  record<Result>(game: GameState, commit: (consequences: Consequences) => Promise<Result>): Promise<Result> {
    const job = async () => commit(await this.consequencesOf(game));
    return game.tournamentId === null ? job() : this.tournaments.run(game.tournamentId, job);
  }

  private async consequencesOf(game: GameState): Promise<Consequences> {
    const { host, guest, status, settings, tournamentId } = game;
    if (!host || !guest) return { game };
    const players: [string, string] = [host.id, guest.id];
    const score: Score = status === 'Q' ? 0.5 : status === '*' ? 1 : 0;
    const [rated, tournament] = await Promise.all([
      settings.rated && settings.variant ? this.rate(players, settings.variant, score) : undefined,
      tournamentId === null ? undefined : this.advanceTournament(tournamentId, players, score),
    ]);
    return {
      game: rated ? { ...game, ratingChange: rated.change } : game,
      results: [
        { playerId: host.id, result: resultOf(score) },
        { playerId: guest.id, result: resultOf(1 - score) },
      ],
      ratings: rated?.ratings,
      tournament,
    };
  }

  private async rate(players: [string, string], variant: VariantName, score: Score) {
    const before = await Promise.all(
      players.map(async (id) => (await this.store.ratingsOf(id)).find((each) => each.variant === variant) ?? UNRATED),
    );
    const after = rateGame(before[0], before[1], score);
    // Clients see rounded ratings, so a change is the difference between those.
    const [host, guest] = after.map(({ rating }, seat) => Math.round(rating) - Math.round(before[seat].rating));
    const ratings = after.map((rating, seat): PlayerRating => ({ ...rating, playerId: players[seat], variant }));
    return { ratings, change: { host, guest } };
  }

  /** A tournament that has been deleted keeps no score. */
  private async advanceTournament(id: string, players: [string, string], score: Score): Promise<Commit['tournament']> {
    const [tournament, names] = await Promise.all([this.store.findTournament(id), this.store.namesInTournament(id)]);
    if (!tournament) return undefined;
    return advance(tournament, recordResult(tournament.roundRobin, players, score), names, this.store.now());
  }
}

function resultOf(score: number) {
  return score === 0.5 ? 'draws' : score === 1 ? 'wins' : 'losses';
}
