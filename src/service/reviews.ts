import { LRUCache } from 'lru-cache';
import type { Asker, EnginePool } from '../engine/pool.js';
import { judgeMoves, turningPointOf, type JudgedMove } from '../engine/review/judge.js';
import { startReview } from '../engine/review/progress.js';
import { positionOf, type GameState } from '../game/game.js';
import { other } from '../rules/rules.js';
import { requireOpenToAnalysis } from './analyses.js';
import { toPoint } from './coordinates.js';
import type { Ledger } from './ledger.js';

export type { MoveVerdict } from '../engine/review/judge.js';

const DEFAULT_THINK_MS = 2000;

/** The cache counts a review by its moves, each some 300 bytes with its line. */
const MOST_CACHED_MOVES = 20_000;

interface Kept {
  version: number;
  thinkMs: number;
  moves: JudgedMove[];
}

/** Has the engine judge whole games, and keeps the latest review of each for a while. */
export class Reviews {
  private readonly cache: LRUCache<string, Kept>;

  constructor(
    private readonly ledger: Ledger,
    private readonly engine: EnginePool,
    mostCachedMoves = MOST_CACHED_MOVES,
  ) {
    this.cache = new LRUCache({ maxSize: mostCachedMoves, sizeCalculation: ({ moves }) => moves.length + 1 });
  }

  async ofGame(id: string, thinkMs: number | undefined, asker: Asker) {
    const game = await this.ledger.read(id);
    requireOpenToAnalysis(game);
    return viewOfReview(game, await this.judge(game, thinkMs ?? DEFAULT_THINK_MS, asker));
  }

  private async judge(game: GameState, thinkMs: number, asker: Asker): Promise<JudgedMove[]> {
    const { id, version } = game;
    const lookUp = () => {
      const kept = this.cache.get(id);
      return kept?.version === version && kept.thinkMs >= thinkMs ? kept.moves : null;
    };
    let progress = startReview(positionOf(game), thinkMs);
    // Both players of a game often ask at once. Whichever review is done first answers the other too.
    while (!progress.isDone && !lookUp()) {
      progress = await this.engine.run('review', { progress }, asker, { priority: 'low' });
    }
    const kept = lookUp();
    if (kept) return kept;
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
