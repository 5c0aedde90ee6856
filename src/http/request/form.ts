import type { Schema } from '../openapi.js';

/*
 * A form or a query holds only text, under flat names. This gives it the types and the nesting of a schema.
 * What does not fit is passed on as it is, for the schema's check to refuse in its usual words.
 */

/** A field's name, as `['rules', 'rows']` for `rules.rows` or `rules[rows]`, and its text. */
type Field = [path: string[], text: string];

/** The deepest nesting read from a field's name. No request needs more, and it bounds the cost of a name full of dots. */
const DEEPEST = 6;

export function fieldsOf(form: Iterable<[string, string]>, schema: Schema): object {
  return asObject(
    Array.from(form, ([name, text]): Field => [pathOf(name), text]),
    schema,
  );
}

/** Whether the schema has a place for a field of this name. */
export function isKnownField(name: string, schema: Schema): boolean {
  let current: Schema | undefined = schema;
  for (const step of pathOf(name)) current = current && (current.items ?? propertyOf(current, step));
  return current !== undefined;
}

function pathOf(name: string): string[] {
  // PHP and jQuery end the name of a list with [].
  return name.replace(/\[\]$/, '').replaceAll(']', '').split(/[.[]/, DEEPEST);
}

function propertyOf({ properties = {} }: Schema, name: string): Schema | undefined {
  return Object.hasOwn(properties, name) ? properties[name] : undefined;
}

/** Groups fields by the first step of their names, and takes that step off. */
function byFirstStep(fields: Field[]): Map<string, Field[]> {
  const groups = new Map<string, Field[]>();
  for (const [[step = '', ...rest], text] of fields) {
    const group = groups.get(step) ?? [];
    groups.set(step, group);
    group.push([rest, text]);
  }
  return groups;
}

function asObject(fields: Field[], schema: Schema): Record<string, unknown> {
  const groups = Array.from(byFirstStep(fields));
  return Object.fromEntries(groups.map(([name, group]) => [name, asValue(group, propertyOf(schema, name))]));
}

function asValue(fields: Field[], schema: Schema | undefined): unknown {
  if (!schema) return null;
  const { items } = schema;
  if (fields.some(([path]) => path.length > 0)) {
    const groups = byFirstStep(fields);
    const rows = Array.from(groups, (_, index) => groups.get(String(index)));
    const isList = items && rows.every((row) => row !== undefined);
    return isList ? rows.map((row) => asValue(row, items)) : asObject(fields, schema);
  }
  const texts = fields.map(([, text]) => text);
  // A name that is repeated makes a list, which only a list's schema accepts.
  if (texts.length > 1) return texts.map((text) => asType(text, items ?? {}));
  return asType(texts[0], schema);
}

function asType(text: string, { type, nullable }: Schema): unknown {
  if (nullable && text === 'null') return null;
  if (type === 'integer' && /^-?\d+$/.test(text)) return Number(text);
  // Booleans have any letter case, since Python writes True and False.
  if (type === 'boolean' && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return type === 'object' || type === 'array' ? asJson(text) : text;
}

function asJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
