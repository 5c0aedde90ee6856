import { DEFAULT_THINK_MS } from '../../engine/levels.js';
import type { Caller, EnginePool } from '../../engine/pool.js';
import type { Analysis as EngineAnalysis } from '../../engine/verdict.js';
import { isCompetitive, type GameState } from '../../game/game.js';
import { Refusal } from '../../game/refusal.js';
import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { readBoard } from '../../rules/read-board.js';
import { playOpening, positionAt, toPoint, type Grid } from '../games/coordinates.js';
import type { Games } from '../games/games.js';
import { rulesFrom } from '../games/settings.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { Analysis, AnalysisRequest } from './types.js';

/** Asks the engine about positions. Nothing is stored. */
export class Analyses {
  constructor(
    private readonly games: Games,
    private readonly engine: EnginePool,
  ) {}

  async ofGame(id: string, { thinkMs, ply }: { thinkMs?: number; ply?: number }, caller: Caller) {
    const game = await this.games.read(id);
    const position = positionAt(game, ply);
    requireOpenToAnalysis(game);
    if (position.result || (ply === undefined && game.status !== 'C')) throw finished();
    return this.analyse(game.settings, position, thinkMs, caller);
  }

  async ofPosition(request: AnalysisRequest, caller: Caller) {
    const grid = { rules: rulesFrom(request), origin: request.origin ?? 1 };
    const position = request.board ? fromBoard(grid, request.board, request) : fromMoves(grid, request);
    return this.analyse(grid, position, request.thinkMs, caller);
  }

  private async analyse(grid: Grid, position: Position, thinkMs: number | null | undefined, caller: Caller) {
    return viewOfAnalysis(grid, position, await this.engine.analyse(position, thinkMs ?? DEFAULT_THINK_MS, caller));
  }
}

/** This only discourages cheating: a player can still describe the position to `POST /v1/analysis`. */
export function requireOpenToAnalysis(game: GameState): void {
  if (game.status !== 'C' || !isCompetitive(game)) return;
  throw new Refusal('not-available', 'A rated or tournament game is not analysed while it runs; wait for its end.');
}

function fromMoves(grid: Grid, { first, moves, turn }: AnalysisRequest): Position {
  if (turn) throw invalidRequest(fieldError('turn', 'is only for board; with moves, use first'));
  const position = playOpening(grid, first ?? '*', moves ?? []);
  if (position.result) throw finished();
  return position;
}

function fromBoard({ rules }: Grid, board: string[], { moves, turn, first }: AnalysisRequest): Position {
  if (moves) throw invalidRequest(fieldError('moves', 'cannot go with board; give moves, or board and turn'));
  if (rules.maxMarks !== null) {
    throw invalidRequest(fieldError('board', 'does not show which mark vanishes next; with maxMarks, give moves'));
  }
  const reading = readBoard(rules, board, turn ?? null, first);
  if (reading.kind === 'impossible') throw invalidRequest(fieldError(reading.field, reading.detail));
  if (reading.kind === 'finished') throw finished();
  return reading.position;
}

function finished(): Refusal {
  return new Refusal('game-over', 'The game is over in this position; analyse one from before its end, as with ply.');
}

export function viewOfAnalysis(grid: Grid, position: Position, { moves, depth, nodes }: EngineAnalysis): Analysis {
  const [best] = moves;
  const pointsOf = (line: readonly CellIndex[]) => line.map((cell) => toPoint(grid, cell));
  return {
    turn: position.next,
    value: best.value,
    plies: best.plies,
    best: toPoint(grid, best.cell),
    moves: moves.map(({ cell, value, plies, score, line }) => ({
      ...toPoint(grid, cell),
      value,
      plies,
      score,
      line: pointsOf(line),
    })),
    line: pointsOf(best.line),
    depth,
    nodes,
  };
}
