import type { TournamentState } from '../competition/tournament.js';
import type { EnginePool } from '../engine/pool.js';
import type { GameState } from '../game/game.js';
import { Analyses } from './analyses.js';
import { Computer } from './computer.js';
import { Feed } from './feed.js';
import { Games } from './games.js';
import { Ledger } from './ledger.js';
import { Lists } from './lists.js';
import { Matches, type MatchResult } from './matches.js';
import { Players } from './players.js';
import { Records } from './records.js';
import { Reviews } from './reviews.js';
import type { Store } from './store.js';
import { Timekeeper } from './timekeeper.js';
import { Tournaments } from './tournaments.js';

/** Whoever hosts the services is told of what happens outside any call. */
export interface Observer {
  failed: (task: string, error: unknown) => void;
  gameFinished: (game: GameState) => void;
  matchSought: (result: MatchResult) => void;
  tournamentReached: (state: TournamentState) => void;
}

export type GameServices = ReturnType<typeof createServices>;

export function createServices(
  store: Store,
  engine: EnginePool,
  observer: Observer,
  { maxWaitingChanges = Infinity } = {},
) {
  const feed = new Feed(store, (error) => observer.failed('announcing a change', error));
  const ledger = new Ledger(store, feed, {
    maxWaitingChanges,
    onFinished: observer.gameFinished,
    onTournamentFinished: () => observer.tournamentReached('finished'),
  });
  const games = new Games(ledger, store, new Computer(engine));
  const matches = new Matches(ledger, store, observer.matchSought);
  return {
    store,
    feed,
    ledger,
    timekeeper: new Timekeeper(store, ledger, matches, (error) => observer.failed('timekeeping', error)),
    games,
    records: new Records(games, store),
    analyses: new Analyses(ledger, engine),
    reviews: new Reviews(ledger, engine),
    players: new Players(store, feed, ledger),
    matches,
    tournaments: new Tournaments(store, feed, observer.tournamentReached),
    lists: new Lists(store, ledger),
  };
}
