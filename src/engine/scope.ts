import type { Rules } from '../rules/rules.js';

/**
 * The rules that a solver or search supports: for each field, `any` or a list of values. Every field is required, so a
 * new rule does not compile until each solver has been checked against it.
 */
export type Scope = { readonly [Field in keyof Required<Rules>]: 'any' | readonly Rules[Field][] };

/** The list for a rule that has to be off, since `Rules` leaves such a rule out. */
export const OFF = [undefined];

export function covers(scope: Scope, rules: Rules): boolean {
  return (Object.keys({ ...scope, ...rules }) as (keyof Rules)[]).every((field) => {
    const known: 'any' | readonly unknown[] | undefined = (scope as Partial<Scope>)[field];
    return known === 'any' || (known?.includes(rules[field]) ?? false);
  });
}
