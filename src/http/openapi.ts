/* The parts of OpenAPI 3.0 that this project writes and reads. */

export interface Schema {
  $ref?: string;
  description?: string;
  type?: string;
  format?: string;
  default?: unknown;
  example?: unknown;
  nullable?: boolean;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean;
  'x-enum-varnames'?: string[];
}

export interface Parameter {
  in: 'path' | 'query' | 'header';
  name: string;
  description?: string;
  required?: boolean;
  example?: unknown;
  schema: Schema;
}

export interface Media {
  schema: Schema;
  example?: unknown;
  examples?: Record<string, { summary?: string; value: unknown }>;
}

export interface SpecResponse {
  $ref?: string;
  description?: string;
  headers?: Record<string, { description: string; schema: Schema }>;
  content?: Partial<Record<string, Media>>;
}

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Record<string, Media> };
  responses: Record<string, SpecResponse>;
  security: Record<string, string[]>[];
  'x-problems'?: string[];
  /** The call takes an `Idempotency-Key`. */
  'x-repeatable'?: boolean;
  /** The call takes the fields of `RulesRequest` in its query, as `rules.rows` and so on. */
  'x-rules-in-query'?: boolean;
  /** The cost class for fair scheduling. A `heavy` call can hold the event loop for more than a millisecond or two. */
  'x-cost'?: 'light' | 'heavy';
  /** How a player uses the call to keep up with a game's clock. The rate limit treats such calls more leniently. */
  'x-clock'?: 'move' | 'read' | 'stream';
}

export interface Spec {
  openapi: string;
  info: { version: string; description: string };
  tags: { name: string; description: string }[];
  servers: { url: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema>; responses: Record<string, SpecResponse> };
}

export const SCHEMAS = '#/components/schemas/';

export function referenceTo(name: string): Schema {
  return { $ref: SCHEMAS + name };
}

export function operationsIn(spec: Spec): Operation[] {
  return Object.values(spec.paths).flatMap((path) => Object.values(path));
}

/**
 * The named schema that a field stands for, or the field itself. A nullable field names its type as
 * `{allOf: [reference], nullable: true}`, and its result then allows null too.
 */
export function resolve(spec: Spec, schema: Schema): Schema {
  if (schema.$ref !== undefined) return spec.components.schemas[schema.$ref.slice(SCHEMAS.length)];
  const named = schema.allOf ? resolve(spec, schema.allOf[0]) : schema;
  return schema.nullable ? { ...named, nullable: true, enum: named.enum && [...named.enum, null] } : named;
}

/**
 * The same spec as OpenAPI 3.1. Client generators read `nullable` beside a reference as we mean it, but by
 * the letter of 3.0 it does not reach the named schema, so a strict validator refuses null. 3.1 has no such gap.
 */
export function asOpenApi31(spec: Spec): object {
  const allowNull = (_key: string, value: unknown) => {
    if (typeof value !== 'object' || value === null || !('nullable' in value)) return value;
    const { nullable, type, allOf, ...rest } = value as Schema;
    if (!nullable) return { ...rest, type, allOf };
    return allOf
      ? { ...rest, anyOf: [...allOf, { type: 'null' }] }
      : { ...rest, type: [type, 'null'], enum: rest.enum && [...rest.enum, null] };
  };
  return JSON.parse(JSON.stringify({ ...spec, openapi: '3.1.0' }, allowNull)) as object;
}
