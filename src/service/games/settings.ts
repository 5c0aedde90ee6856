import { randomInt } from 'node:crypto';
import { DEFAULT_THINK_MS } from '../../engine/levels.js';
import { nearestLevel } from '../../engine/skill.js';
import type { Opponent, Settings, Terms } from '../../game/game.js';
import type { FieldError } from '../../game/refusal.js';
import { findRulesFaults, type Rules } from '../../rules/rules.js';
import { suitsSwap2, SWAP2_MIN_WIN_LENGTH } from '../../rules/swap2.js';
import { rulesOf, variantOf } from '../../rules/variants.js';
import { checkTag } from '../names.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { BoardRequest, NewGameRequest, RulesRequest, TermsRequest } from './requests.js';

const ONLY_FOR = {
  level: 'computer',
  thinkMs: 'computer',
  strength: 'computer',
  seed: 'computer',
  listed: 'online',
  moveSeconds: 'online',
  reservedFor: 'online',
  totalSeconds: 'online',
  incrementSeconds: 'online',
  rated: 'online',
} as const;

export function newSeed(): number {
  return randomInt(2 ** 32);
}

/** `path` is the prefix of the rules' fields in the request, for error messages. */
export function rulesFrom({ variant, rules: overrides }: BoardRequest, path = 'rules/'): Rules {
  // The `Pick` fails to compile while `RulesRequest` lacks a rule.
  const rules = rulesOf(variant ?? 'classic', overrides satisfies Pick<RulesRequest, keyof Rules> | undefined);
  refuseAny(findRulesFaults(rules).map(({ field, detail }) => fieldError(path + field, detail)));
  return rules;
}

export function termsFrom(request: TermsRequest, opponent: Opponent): Terms {
  const rules = rulesFrom(request);
  const totalSeconds = request.totalSeconds ?? null;
  const terms = {
    variant: variantOf(rules),
    rules,
    openingRule: request.openingRule ?? null,
    origin: request.origin ?? 1,
    moveSeconds: request.moveSeconds ?? null,
    totalSeconds,
    incrementSeconds: request.incrementSeconds ?? (totalSeconds === null ? null : 0),
    rated: opponent === 'online' ? (request.rated ?? false) : null,
  };
  refuseAny(findTermsFaults(terms));
  return terms;
}

export function settingsFrom(request: NewGameRequest): Settings {
  const opponent = request.opponent ?? 'computer';
  refuseAny(findMisplacedSettings(request, opponent));
  const { strength = null, tag = null } = request;
  checkTag(tag);
  const isComputer = opponent === 'computer';
  return Object.assign(termsFrom(request, opponent), {
    opponent,
    level: isComputer ? (request.level ?? (strength === null ? 'random' : nearestLevel(strength))) : null,
    thinkMs: request.level === 'expert' ? (request.thinkMs ?? DEFAULT_THINK_MS) : null,
    seed: isComputer ? (request.seed ?? newSeed()) : null,
    listed: opponent === 'online' ? (request.listed ?? false) : null,
    reservedFor: request.reservedFor ?? null,
    strength,
    tag,
  });
}

/** The settings of a game that the server makes for two players. */
export function onlineSettings(terms: Terms): Settings {
  return {
    ...terms,
    opponent: 'online',
    level: null,
    thinkMs: null,
    seed: null,
    listed: false,
    reservedFor: null,
    strength: null,
    tag: null,
  };
}

export function hasClock({ moveSeconds, totalSeconds }: Terms): boolean {
  return moveSeconds !== null || totalSeconds !== null;
}

function refuseAny(errors: FieldError[]): void {
  if (errors.length > 0) throw invalidRequest(...errors);
}

function findTermsFaults(terms: Terms): FieldError[] {
  const { rules, variant, openingRule, totalSeconds, incrementSeconds, rated } = terms;
  const errors: FieldError[] = [];
  if (openingRule !== null && !suitsSwap2(rules)) {
    const needs = `a winLength of at least ${SWAP2_MIN_WIN_LENGTH} and no maxMarks or gravity`;
    errors.push(fieldError('openingRule', `needs ${needs}, as in the variant "standard"; or leave it out`));
  }
  if (incrementSeconds !== null && totalSeconds === null) {
    errors.push(fieldError('incrementSeconds', 'needs totalSeconds; set that, or leave it out'));
  }
  if (rated && variant === null) {
    errors.push(fieldError('rated', "needs a variant's own rules, since ratings are kept for each; leave rules out"));
  } else if (rated && !hasClock(terms)) {
    errors.push(fieldError('rated', 'needs a clock; set moveSeconds or totalSeconds'));
  }
  return errors;
}

function findMisplacedSettings(request: NewGameRequest, opponent: Opponent): FieldError[] {
  // A form sends an empty checkbox as false, whether or not it applies.
  const isGiven = (field: keyof NewGameRequest) => request[field] !== undefined && request[field] !== false;
  const errors = (Object.keys(ONLY_FOR) as (keyof typeof ONLY_FOR)[])
    .filter((field) => isGiven(field) && ONLY_FOR[field] !== opponent)
    .map((field) => fieldError(field, `is only for opponent "${ONLY_FOR[field]}"; leave it out`));
  if (opponent === 'computer' && isGiven('strength') && (isGiven('level') || isGiven('thinkMs'))) {
    errors.push(fieldError('strength', 'cannot go with level or thinkMs, which it replaces; leave those out'));
  } else if (opponent === 'computer' && isGiven('thinkMs') && request.level !== 'expert') {
    errors.push(fieldError('thinkMs', 'is only for level "expert"; set that level, or leave it out'));
  }
  if (opponent === 'online' && request.moves?.length) {
    errors.push(fieldError('moves', 'is not for opponent "online", whose games start empty; leave it out'));
  } else if (isGiven('openingRule') && request.moves?.length) {
    errors.push(fieldError('moves', 'cannot go with openingRule, whose opening the players make; leave one out'));
  }
  return errors;
}
