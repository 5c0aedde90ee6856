import type { Analysis } from '../engine/verdict.js';
import { positionOf, type GameState } from '../game/game.js';
import { turnOf } from '../game/turns.js';
import { rowsOf } from '../rules/board.js';
import { markDueToVanish, type Move, type Position } from '../rules/position.js';
import { toPoint, type Grid } from './coordinates.js';

/** A game as clients see it: what follows from its moves spelled out, and cells counted from its `origin`. */
export function viewOf(game: GameState) {
  const { settings } = game;
  const position = positionOf(game);
  const moves = position.moves.map((move) => viewOfMove(game, move));
  const last = moves.at(-1);
  return {
    id: game.id,
    status: game.status,
    turn: turnOf(game),
    board: rowsOf(settings.rules, position.board),
    reply: settings.opponent === 'computer' && last?.mark === '#' ? last : null,
    outcome: outcomeOf(game, position),
    nextToVanish: nextToVanish(game, position),
    moves,
    version: game.version,
    variant: settings.variant,
    rules: settings.rules,
    opponent: settings.opponent,
    level: settings.level,
    thinkMs: settings.thinkMs,
    first: game.first,
    origin: settings.origin,
    seed: settings.seed,
    host: game.host,
    guest: game.guest,
    reservedFor: settings.reservedFor,
    listed: settings.listed,
    moveSeconds: settings.moveSeconds,
    deadline: game.deadline === null ? null : new Date(game.deadline).toISOString(),
    rematchId: game.rematchId,
    createdAt: new Date(game.createdAt).toISOString(),
    updatedAt: new Date(game.updatedAt).toISOString(),
  };
}

export function summaryOf(game: GameState) {
  const { moves, ...summary } = viewOf(game);
  return summary;
}

export function viewOfAnalysis(grid: Grid, position: Position, { moves, line, depth, nodes }: Analysis) {
  const [best] = moves;
  return {
    turn: position.next,
    value: best.value,
    plies: best.plies,
    best: toPoint(grid, best.cell),
    moves: moves.map(({ cell, value, plies, score }) => ({ ...toPoint(grid, cell), value, plies, score })),
    line: line.map((cell) => toPoint(grid, cell)),
    depth,
    nodes,
  };
}

function viewOfMove({ settings }: GameState, { mark, cell, removed }: Move) {
  const { row, col } = toPoint(settings, cell);
  return { mark, row, col, removed: removed === null ? null : toPoint(settings, removed) };
}

function outcomeOf({ settings, ending }: GameState, { result }: Position) {
  const reason = ending ?? result?.reason;
  if (reason === undefined) return null;
  return {
    reason,
    line: result?.line?.cells.map((cell) => toPoint(settings, cell)) ?? null,
    direction: result?.line?.direction ?? null,
  };
}

function nextToVanish({ settings }: GameState, position: Position) {
  return (['*', '#'] as const).flatMap((mark) => {
    const cell = markDueToVanish(position, mark);
    return cell === null ? [] : [{ mark, ...toPoint(settings, cell) }];
  });
}
