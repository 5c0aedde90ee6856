import { Ajv, type ValidateFunction } from 'ajv';
import type { Request } from 'express';
import { fieldError, invalidRequest } from '../../service/refusal.js';
import { resolve, type Operation, type Schema } from '../openapi.js';
import { SPEC } from '../operations.js';
import { describeErrors } from './schema-errors.js';

/*
 * Requests are checked against openapi.json itself, so the spec cannot promise what the server refuses.
 * tsoa's own check comes later and finds nothing: alone, it would take ["classic"] for "classic".
 */

const ajv = new Ajv({ strict: false, validateFormats: false, allErrors: true, verbose: true });
const NO_FIELDS: Schema = { type: 'object', additionalProperties: false };
const validators = new Map<Schema, ValidateFunction>();
const querySchemas = new Map<Operation, Schema>();

/** Returns the body with form fields read as their types, and `{}` for none. */
export function validateBody(operation: Operation, body: unknown): unknown {
  const content = operation.requestBody?.content;
  if (content && 'text/plain' in content) {
    if (body === undefined)
      throw invalidRequest(fieldError('', 'is required: send the record, as with curl --data-binary @FILE'));
    return body;
  }
  const schema = content ? resolve(SPEC, content['application/json'].schema) : NO_FIELDS;
  const fields = body instanceof URLSearchParams ? withTypes(body, schema) : body === undefined ? {} : body;
  validate(schema, fields);
  return fields;
}

/** Parameters that the spec does not name are ignored, since caches and trackers add their own. */
export function validateQuery(operation: Operation, { url }: Request): void {
  const start = url.indexOf('?');
  if (start < 0) return;
  let schema = querySchemas.get(operation);
  if (!schema) {
    const parameters = operation.parameters.filter((parameter) => parameter.in === 'query');
    schema = { type: 'object', properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])) };
    querySchemas.set(operation, schema);
  }
  validate(schema, withTypes(new URLSearchParams(url.slice(start).split('#')[0]), schema));
}

function validate(schema: Schema, value: unknown): void {
  let validator = validators.get(schema);
  if (!validator) validators.set(schema, (validator = ajv.compile({ ...schema, components: SPEC.components })));
  if (!validator(value)) throw invalidRequest(...describeErrors(validator.errors ?? []));
}

/** Text that does not spell its field's type stays text, and a repeated field becomes an array: both are refused. */
function withTypes(fields: URLSearchParams, { properties = {} }: Schema): Record<string, unknown> {
  const typed = new Map<string, unknown>();
  for (const [name, text] of fields) {
    const schema = Object.hasOwn(properties, name) ? resolve(SPEC, properties[name]) : {};
    typed.set(name, typed.has(name) ? [] : asType(text, schema));
  }
  return Object.fromEntries(typed);
}

function asType(text: string, { type, nullable }: Schema): unknown {
  if (nullable && text === 'null') return null;
  if (type === 'integer' && /^-?\d+$/.test(text)) return Number(text);
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}
