/* The parts of OpenAPI 3.0 that this project writes and reads. */

export interface Schema {
  $ref?: string;
  description?: string;
  type?: string;
  format?: string;
  nullable?: boolean;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  maxItems?: number;
  items?: Schema;
  allOf?: Schema[];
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
  schema: Schema;
}

export interface Media {
  schema: Schema;
  example?: unknown;
  examples?: Record<string, { summary?: string; value: unknown } | { $ref: string }>;
}

export interface SpecResponse {
  description: string;
  headers?: Record<string, { description: string; schema: Schema }>;
  content?: Partial<Record<string, Media>>;
}

export interface Operation {
  operationId: string;
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Record<string, Media> };
  responses: Record<string, SpecResponse>;
  security: Record<string, string[]>[];
  'x-problems'?: string[];
  /** The call takes an `Idempotency-Key`. */
  'x-repeatable'?: boolean;
}

export interface Spec {
  info: { version: string };
  servers: { url: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema>; examples: Record<string, { summary: string; value: unknown }> };
}

export const SCHEMAS = '#/components/schemas/';

export function resolve(spec: Spec, schema: Schema): Schema {
  return schema.$ref === undefined ? schema : spec.components.schemas[schema.$ref.slice(SCHEMAS.length)];
}
