import { resolve, SCHEMAS, type Schema, type Spec } from '../http/openapi.js';

/** Names for generated code, which cannot make them from `*` and `#`. */
const VALUE_NAMES: Record<string, string> = { '*': 'Star', '#': 'Hash', Q: 'Draw', C: 'Continue' };

/** Mends the schemas that tsoa writes where they would mislead a validator or a client generator. */
export function mendSchemas(spec: Spec): void {
  const { schemas } = spec.components;
  for (const [name, schema] of Object.entries(schemas)) {
    // Answers will gain fields, so only requests are closed.
    if (!name.endsWith('Request')) delete schema.additionalProperties;
    if (name === 'Status' || name === 'Mark')
      schema['x-enum-varnames'] = schema.enum?.map((value) => VALUE_NAMES[String(value)]);
  }
  for (const { properties = {} } of Object.values(schemas)) {
    for (const [name, property] of Object.entries(properties)) properties[name] = mendProperty(spec, property);
  }
  for (const name of Object.keys(schemas)) {
    if (!JSON.stringify(spec).includes(`"${SCHEMAS}${name}"`)) Reflect.deleteProperty(schemas, name);
  }
}

function mendProperty(spec: Spec, property: Schema): Schema {
  if (property.type === 'number' && property.enum) return { ...property, type: 'integer' };
  const reference = property.nullable ? property.allOf?.[0] : undefined;
  if (!reference) return property;
  // In OpenAPI 3.0, `nullable` does not reach through a reference, so the target is written in place.
  const target = resolve(spec, reference);
  return {
    ...target,
    description: [property.description, target.description].filter(Boolean).join('\n\n') || undefined,
    nullable: true,
    enum: target.enum && [...target.enum, null],
    'x-enum-varnames': undefined,
  };
}
