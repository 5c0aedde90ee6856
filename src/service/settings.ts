import { randomInt } from 'node:crypto';
import { DEFAULT_THINK_MS } from '../engine/levels.js';
import type { Opponent, Settings } from '../game/game.js';
import type { Point } from '../rules/board.js';
import type { Level } from '../rules/level.js';
import { findRulesFaults, type Mark, type Rules } from '../rules/rules.js';
import { rulesOf, variantOf, type VariantName } from '../rules/variants.js';
import { fieldError, invalidRequest, type FieldError } from './refusal.js';

export interface RulesRequest {
  variant?: VariantName | null;
  rules?: Partial<Rules>;
}

/** Null means the same as leaving a field out. */
export interface GameRequest extends RulesRequest {
  opponent?: Opponent;
  level?: Level | null;
  thinkMs?: number | null;
  first?: Mark;
  origin?: 0 | 1;
  seed?: number | null;
  moves?: Point[];
  listed?: boolean | null;
  moveSeconds?: number | null;
  reservedFor?: string | null;
}

const ONLY_FOR = {
  level: 'computer',
  thinkMs: 'computer',
  seed: 'computer',
  listed: 'online',
  moveSeconds: 'online',
  reservedFor: 'online',
} as const;

export function newSeed(): number {
  return randomInt(2 ** 32);
}

/** `path` is where the request has the fields of the rules. */
export function rulesFrom({ variant, rules: overrides }: RulesRequest, path = 'rules/'): Rules {
  const rules = rulesOf(variant ?? 'classic', overrides);
  const errors = findRulesFaults(rules).map(({ field, detail }) => fieldError(path + field, detail));
  if (errors.length > 0) throw invalidRequest(...errors);
  return rules;
}

export function settingsFrom(request: GameRequest): Settings {
  const opponent = request.opponent ?? 'computer';
  const errors = findMisplacedSettings(request, opponent);
  if (errors.length > 0) throw invalidRequest(...errors);

  const rules = rulesFrom(request);
  const isComputer = opponent === 'computer';
  return {
    variant: variantOf(rules),
    rules,
    opponent,
    level: isComputer ? (request.level ?? 'random') : null,
    thinkMs: request.level === 'expert' ? (request.thinkMs ?? DEFAULT_THINK_MS) : null,
    origin: request.origin ?? 1,
    seed: isComputer ? (request.seed ?? newSeed()) : null,
    listed: opponent === 'online' ? (request.listed ?? false) : null,
    moveSeconds: request.moveSeconds ?? null,
    reservedFor: request.reservedFor ?? null,
  };
}

function findMisplacedSettings(request: GameRequest, opponent: Opponent): FieldError[] {
  const isGiven = (field: keyof GameRequest) => (request[field] ?? null) !== null;
  const errors = (Object.keys(ONLY_FOR) as (keyof typeof ONLY_FOR)[])
    .filter((field) => isGiven(field) && ONLY_FOR[field] !== opponent)
    .map((field) => fieldError(field, `is only for opponent "${ONLY_FOR[field]}"; leave it out`));
  if (opponent === 'computer' && isGiven('thinkMs') && request.level !== 'expert') {
    errors.push(fieldError('thinkMs', 'is only for level "expert"; set that level, or leave it out'));
  }
  if (opponent === 'online' && request.moves?.length) {
    errors.push(fieldError('moves', 'is not for opponent "online", whose games start empty; leave it out'));
  }
  return errors;
}
