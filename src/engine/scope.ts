import type { Rules } from '../rules/rules.js';

/**
 * The rules that a solver or a search is right for: of each field, `any` or the values that it knows.
 * Every field must be named, so a new rule does not compile until each of them has been thought through.
 */
export type Scope = { readonly [Field in keyof Rules]: 'any' | readonly Rules[Field][] };

export function covers(scope: Scope, rules: Rules): boolean {
  return (Object.keys(rules) as (keyof Rules)[]).every((field) => {
    const known: 'any' | readonly unknown[] | undefined = (scope as Partial<Scope>)[field];
    return known === 'any' || (known?.includes(rules[field]) ?? false);
  });
}
