import type { TournamentState } from '../competition/round-robin.js';
import type { EnginePool } from '../engine/pool.js';
import type { GameState } from '../game/game.js';
import { Analyses } from './analysis/analyses.js';
import { Reviews } from './analysis/reviews.js';
import { Clocks } from './games/clocks.js';
import { Games } from './games/games.js';
import { GameLists } from './games/lists.js';
import { Ledger } from './ledger/ledger.js';
import { Feed } from './live/feed.js';
import { Matches, type MatchResult } from './matches/matches.js';
import { Outages } from './outages/outages.js';
import { Players } from './players/players.js';
import { Puzzles } from './puzzles/puzzles.js';
import { Records } from './records/records.js';
import { Results } from './records/results.js';
import type { Store } from './store.js';
import { Timekeeper } from './timekeeper.js';
import { Tournaments } from './tournaments/tournaments.js';

/** Hooks for the log and the metrics. */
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
  observer: Partial<Observer> = {},
  { maxWaitingChanges = Infinity, signupKey }: { maxWaitingChanges?: number; signupKey?: string } = {},
) {
  const feed = new Feed(store, (error) => observer.failed?.('announcing a change', error));
  const ledger = new Ledger(store, (commit) => {
    feed.announce(commit);
    if (commit.ended) observer.gameFinished?.(commit.ended);
    if (commit.tournament?.reached) observer.tournamentReached?.(commit.tournament.reached);
  });
  const outages = new Outages(store, ledger);
  const clocks = new Clocks(store, ledger, outages);
  const games = new Games(store, ledger, clocks, engine, maxWaitingChanges);
  const matches = new Matches(store, ledger, clocks, (result) => observer.matchSought?.(result));
  const tournaments = new Tournaments(store, ledger, clocks);
  return {
    store,
    feed,
    ledger,
    clocks,
    timekeeper: new Timekeeper(store, outages, clocks, matches, (error) => observer.failed?.('timekeeping', error)),
    games,
    gameLists: new GameLists(store, clocks),
    records: new Records(games),
    results: new Results(store.games),
    analyses: new Analyses(games, engine),
    reviews: new Reviews(games, engine),
    puzzles: new Puzzles(engine),
    players: new Players(store, feed, outages, clocks, tournaments, signupKey),
    matches,
    tournaments,
  };
}
