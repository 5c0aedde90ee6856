import { LRUCache } from 'lru-cache';
import type { Caller, EnginePool } from '../../engine/pool.js';
import { judgeMoves, turningPointOf, type JudgedMove } from '../../engine/review/judge.js';
import { startReview } from '../../engine/review/progress.js';
import { positionOf, type GameState } from '../../game/game.js';
import { other } from '../../rules/rules.js';
import { toPoint } from '../games/coordinates.js';
import type { Games } from '../games/games.js';
import { requireOpenToAnalysis } from './analyses.js';

const DEFAULT_THINK_MS = 2000;

/** The size of the review cache, in moves. A move takes about 300 bytes. */
const MOST_CACHED_MOVES = 20_000;

interface CachedReview {
  version: number;
  thinkMs: number;
  moves: JudgedMove[];
}

/** Has the engine judge whole games, and keeps the latest review of each for a while. */
export class Reviews {
  private readonly cache: LRUCache<string, CachedReview>;

  constructor(
    private readonly games: Games,
    private readonly engine: EnginePool,
    mostCachedMoves = MOST_CACHED_MOVES,
  ) {
    this.cache = new LRUCache({ maxSize: mostCachedMoves, sizeCalculation: ({ moves }) => moves.length + 1 });
  }

  async ofGame(id: string, thinkMs: number | undefined, caller: Caller) {
    const game = await this.games.read(id);
    requireOpenToAnalysis(game);
    return viewOfReview(game, await this.judge(game, thinkMs ?? DEFAULT_THINK_MS, caller));
  }

  private async judge(game: GameState, thinkMs: number, caller: Caller): Promise<JudgedMove[]> {
    const { id, version } = game;
    const lookUp = () => {
      const cached = this.cache.get(id);
      return cached?.version === version && cached.thinkMs >= thinkMs ? cached.moves : null;
    };
    let progress = startReview(positionOf(game), thinkMs);
    // Both players of a game often ask at once. Whichever review is done first answers the other too.
    while (!progress.isDone && !lookUp()) {
      progress = await this.engine.run('review', { progress }, caller, { priority: 'low' });
    }
    const cached = lookUp();
    if (cached) return cached;
    const moves = judgeMoves(progress);
    this.cache.set(id, { version, thinkMs, moves });
    return moves;
  }
}

export function viewOfReview({ settings, version, status }: GameState, moves: readonly JudgedMove[]) {
  return {
    version,
    turningPoint: turningPointOf(moves, status === '*' || status === '#' ? other(status) : null),
    moves: moves.map(({ mark, cell, verdict, before, after, line, chance }, index) => ({
      ply: index + 1,
      mark,
      ...toPoint(settings, cell),
      verdict,
      before,
      after,
      best: toPoint(settings, line[0]),
      line: line.map((each) => toPoint(settings, each)),
      chance,
    })),
  };
}
