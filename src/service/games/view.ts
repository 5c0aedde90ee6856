import { positionOf, type GameState } from '../../game/game.js';
import { actionsOf, type ActionName } from '../../game/objections.js';
import { choicesOf } from '../../game/swap2.js';
import { lastMoveOf, turnOf } from '../../game/turns.js';
import { rowsOf, type CellIndex } from '../../rules/board.js';
import { forbiddenMoves, legalMoves, markDueToVanish, type Move, type Position } from '../../rules/position.js';
import type { Game } from './answers.js';
import { toPoint, type Grid } from './coordinates.js';

/** A game as clients see it: what follows from its moves spelled out, and cells counted from its `origin`. */
export function viewOf(game: GameState): Game {
  const position = positionOf(game);
  const { host, guest, either: actions } = actionsOf(game);
  const forbidden = game.status === 'C' ? forbiddenMoves(position) : [];
  const described = describe(game, position, {
    actions,
    moves: position.moves.map((move) => viewOfMove(game.settings, move)),
    forbidden: forbidden.map(({ cell, foul }) => ({ ...toPoint(game.settings, cell), foul })),
  });
  const legal = legalRows(position, actions.includes('move') ? legalMoves(position) : []);
  return Object.assign(described, { legal, actionsFor: { host, guest } });
}

/** A game as lists show it. JSON leaves out the fields that are undefined. */
export function summaryOf(game: GameState) {
  return describe(game, positionOf(game), { actions: actionsOf(game).either, moves: undefined, forbidden: undefined });
}

/** Strings shaped like the board, with `+` for each of `moves`. */
export function legalRows({ rules, board }: Position, moves: CellIndex[]): string[] {
  const signs = board.map((): '+' | null => null);
  for (const cell of moves) signs[cell] = '+';
  return rowsOf(rules, signs);
}

/** Shell scripts pick fields out of the JSON by position, so new fields go at the end. */
function describe<Moves, Forbidden>(
  game: GameState,
  position: Position,
  details: { actions: ActionName[]; moves: Moves; forbidden: Forbidden },
) {
  const { settings } = game;
  return {
    id: game.id,
    status: game.status,
    turn: turnOf(game),
    board: rowsOf(settings.rules, position.board),
    reply: replyIn(game, position),
    outcome: outcomeOf(game, position),
    nextToVanish: nextToVanish(game, position),
    moves: details.moves,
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
    actions: details.actions,
    totalSeconds: settings.totalSeconds,
    incrementSeconds: settings.incrementSeconds,
    timeLeft: game.clock?.timeLeft ?? null,
    offer: game.offers?.standing ?? null,
    forbidden: details.forbidden,
    openingRule: settings.openingRule,
    opener: game.swap2?.opener ?? null,
    choices: choicesOf(game),
    taken: game.swap2?.takes ?? [],
    rated: settings.rated,
    ratingChange: game.ratingChange,
    tournamentId: game.tournamentId,
    strength: settings.strength,
    tag: settings.tag,
    // Whoever has the id of a game without players may change it, so a later game must not give that id away.
    rematchOf: settings.opponent === 'online' ? game.rematchOf : null,
  };
}

export function viewOfMove(grid: Grid, { mark, cell, removed }: Move) {
  const { row, col } = toPoint(grid, cell);
  return { mark, row, col, removed: removed === null ? null : toPoint(grid, removed) };
}

function replyIn(game: GameState, { moves }: Position) {
  const last = moves.length - 1;
  return game.settings.opponent === 'computer' && lastMoveOf(game, '#') === last
    ? viewOfMove(game.settings, moves[last])
    : null;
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
  if (settings.rules.maxMarks === null) return [];
  const [last, beforeLast] = [position.moves.at(-1), { ...position, moves: position.moves.slice(0, -1) }];
  return (['*', '#'] as const).flatMap((mark) => {
    // A winning move may remove nothing, and then the mark that was due to vanish before it is still the oldest.
    const spared = mark === last?.mark && last.removed === null ? markDueToVanish(beforeLast, mark) : null;
    const cell = spared ?? markDueToVanish(position, mark);
    return cell === null ? [] : [{ mark, ...toPoint(settings, cell) }];
  });
}
