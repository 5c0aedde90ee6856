import { DEFAULT_THINK_MS } from '../engine/levels.js';
import type { Asker, EnginePool } from '../engine/pool.js';
import { isCompetitive, type GameState } from '../game/game.js';
import type { Position } from '../rules/position.js';
import type { Mark } from '../rules/rules.js';
import { readBoard } from '../rules/read-board.js';
import { playOpening, positionAt, type Grid, type RequestedMove } from './coordinates.js';
import type { Ledger } from './ledger.js';
import { fieldError, invalidRequest, Refusal } from './refusal.js';
import { rulesFrom, type RulesRequest } from './settings.js';
import { viewOfAnalysis } from './view.js';

export type { Value } from '../engine/verdict.js';

/** Either `first` and `moves`, or `board` and `turn`. */
export interface PositionRequest extends RulesRequest {
  origin?: 0 | 1;
  thinkMs?: number | null;
  first?: Mark;
  moves?: RequestedMove[];
  board?: string[];
  turn?: Mark | null;
}

/** Asks the engine about positions. Nothing is stored. */
export class Analyses {
  constructor(
    private readonly ledger: Ledger,
    private readonly engine: EnginePool,
  ) {}

  async ofGame(id: string, { thinkMs, ply }: { thinkMs?: number; ply?: number }, asker: Asker) {
    const game = await this.ledger.read(id);
    const position = positionAt(game, ply);
    requireOpenToAnalysis(game);
    if (position.result || (ply === undefined && game.status !== 'C')) throw finished();
    return this.analyse(game.settings, position, thinkMs, asker);
  }

  async ofPosition(request: PositionRequest, asker: Asker) {
    const grid = { rules: rulesFrom(request), origin: request.origin ?? 1 };
    const position = request.board ? fromBoard(grid, request.board, request) : fromMoves(grid, request);
    return this.analyse(grid, position, request.thinkMs, asker);
  }

  private async analyse(grid: Grid, position: Position, thinkMs: number | null | undefined, asker: Asker) {
    return viewOfAnalysis(grid, position, await this.engine.analyse(position, thinkMs ?? DEFAULT_THINK_MS, asker));
  }
}

/** A courtesy and no guard, since any position can be described to the analysis. */
export function requireOpenToAnalysis(game: GameState): void {
  if (game.status !== 'C' || !isCompetitive(game)) return;
  throw new Refusal('not-available', 'A rated or tournament game is not analysed while it runs; wait for its end.');
}

function fromMoves(grid: Grid, { first, moves, turn }: PositionRequest): Position {
  if (turn) throw invalidRequest(fieldError('turn', 'is only for board; with moves, use first'));
  const position = playOpening(grid, first ?? '*', moves ?? []);
  if (position.result) throw finished();
  return position;
}

function fromBoard({ rules }: Grid, board: string[], request: PositionRequest): Position {
  for (const field of ['moves', 'first'] as const) {
    if (request[field]) {
      throw invalidRequest(fieldError(field, 'cannot go with board; give first and moves, or board and turn'));
    }
  }
  if (rules.maxMarks !== null) {
    throw invalidRequest(fieldError('board', 'does not show which mark vanishes next; with maxMarks, give moves'));
  }
  const reading = readBoard(rules, board, request.turn ?? null);
  if (reading.kind === 'impossible') throw invalidRequest(fieldError(reading.field, reading.detail));
  if (reading.kind === 'finished') throw finished();
  return reading.position;
}

function finished(): Refusal {
  return new Refusal('game-over', 'The game is over in this position; analyse one from before its end, as with ply.');
}
