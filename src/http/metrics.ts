import type { TournamentState } from '../competition/round-robin.js';
import type { GameState } from '../game/game.js';
import type { MatchResult } from '../service/matches/matches.js';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

const RESULTS = { '*': 'star', '#': 'hash', Q: 'draw', C: 'none' };

let nodeRegistry: Registry | undefined;

/** Node's own figures. Their collectors cannot be stopped, so all the servers of a process share one set. */
function nodeMetrics(): Registry {
  if (!nodeRegistry) collectDefaultMetrics({ register: (nodeRegistry = new Registry()) });
  return nodeRegistry;
}

/** What `/metrics` shows, in Prometheus's format. */
export class Metrics {
  readonly registry = Registry.merge([nodeMetrics()]);

  private readonly requestSeconds = new Histogram({
    name: 'inarow_request_duration_seconds',
    help: 'Time from a request to the end of its answer.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10],
    registers: [this.registry],
  });

  private readonly finishedGames = new Counter({
    name: 'inarow_games_finished_total',
    help: 'Games that ended, by result: star (* won), hash (# won), draw, or none (declined or abandoned).',
    labelNames: ['result', 'opponent'],
    registers: [this.registry],
  });

  private readonly ratedGames = new Counter({
    name: 'inarow_rated_games_total',
    help: 'Games that changed ratings.',
    labelNames: ['variant'],
    registers: [this.registry],
  });

  private readonly matchCalls = new Counter({
    name: 'inarow_match_calls_total',
    help: 'Calls for a match, by result: met or waiting.',
    labelNames: ['result'],
    registers: [this.registry],
  });

  private readonly tournaments = new Counter({
    name: 'inarow_tournaments_total',
    help: 'Tournaments that reached a state: open, running or finished.',
    labelNames: ['state'],
    registers: [this.registry],
  });

  requestDone(labels: { method: string; route: string; status: number }, seconds: number): void {
    this.requestSeconds.observe(labels, seconds);
  }

  gameFinished({ status, ending, settings, ratingChange }: GameState): void {
    const result = ending === 'declined' || ending === 'abandoned' ? 'none' : RESULTS[status];
    this.finishedGames.inc({ result, opponent: settings.opponent });
    if (ratingChange) this.ratedGames.inc({ variant: String(settings.variant) });
  }

  matchSought(result: MatchResult): void {
    this.matchCalls.inc({ result });
  }

  tournamentReached(state: TournamentState): void {
    this.tournaments.inc({ state });
  }

  addGauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this.registry], collect: () => gauge.set(read()) });
  }
}
