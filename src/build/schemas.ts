import { operationsIn, resolve, SCHEMAS, type Parameter, type Schema, type Spec } from '../http/openapi.js';
import { RULE_RANGES } from '../rules/rules.js';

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
  for (const [schemaName, { properties = {}, required = [] }] of Object.entries(schemas)) {
    for (const [name, property] of Object.entries(properties)) {
      const mayBeLeftOut = schemaName.endsWith('Request') && !required.includes(name);
      properties[name] = mendProperty(spec, mayBeLeftOut ? orNull(property) : property);
    }
  }
  addRuleRanges(spec);
  for (const operation of operationsIn(spec)) {
    if (operation['x-rules-in-query']) operation.parameters.push(...ruleParameters(spec));
    // tsoa describes a buffer as base64.
    const png = Object.values(operation.responses).find(({ content }) => content?.['image/png'])?.content?.[
      'image/png'
    ];
    if (png) png.schema = { type: 'string', format: 'binary' };
  }
  dropUnused(spec);
}

/** tsoa reads limits only from comments, so those of the rules are added here, from their one definition. */
function addRuleRanges({ components, paths }: Spec): void {
  for (const [name, range] of Object.entries(RULE_RANGES)) {
    Object.assign(components.schemas.RulesRequest.properties?.[name] ?? {}, range);
    Object.assign(paths['/v1/games/import'].post.parameters.find((each) => each.name === name)?.schema ?? {}, range);
  }
}

/** The rules as a query has them. An empty `example` keeps Postman's importer from making a value up. */
function ruleParameters({ components }: Spec): Parameter[] {
  return Object.entries(components.schemas.RulesRequest.properties ?? {}).map(([name, { description, ...schema }]) => ({
    in: 'query',
    name: `rules.${name}`,
    description: description ?? "The default is the variant's.",
    schema,
    example: '',
  }));
}

/** Removes the schemas that nothing refers to, such as base interfaces whose fields tsoa has copied. */
function dropUnused(spec: Spec): void {
  const text = JSON.stringify(spec);
  for (const name of Object.keys(spec.components.schemas)) {
    if (!text.includes(`"${SCHEMAS}${name}"`)) Reflect.deleteProperty(spec.components.schemas, name);
  }
}

/** In a request, null is the same as leaving a field out: see `request/validate.ts`. */
function orNull({ $ref, ...property }: Schema): Schema {
  if (property.nullable) return property;
  return { ...property, ...($ref !== undefined && { allOf: [{ $ref }] }), nullable: true };
}

function mendProperty(spec: Spec, property: Schema): Schema {
  if (property.type === 'number' && property.enum) return { ...property, type: 'integer', format: 'int32' };
  // A request's row or column has the type of an answer's. Any other whole number is simply off the board.
  if (property.maximum === Number.MAX_SAFE_INTEGER) {
    return { ...property, format: 'int32', minimum: undefined, maximum: undefined };
  }
  // OpenAPI 3.0 ignores whatever stands beside a reference, so a field's own description needs this wrapping.
  const { $ref, description } = property;
  if ($ref !== undefined && description !== undefined) return { allOf: [{ $ref }], description };
  // OpenAPI 3.0 allows `nullable` only beside a `type`.
  if (property.nullable && property.allOf) return { type: resolve(spec, property).type, ...property };
  return property;
}
