import { Ajv, type ValidateFunction } from 'ajv';
import type { Request } from 'express';
import { fieldError, invalidRequest } from '../../service/refusal.js';
import { resolve, type Operation, type Schema } from '../openapi.js';
import { SPEC } from '../operations.js';
import { NoBody, queryOf, readForm } from './body.js';
import { fieldsOf, isKnownField } from './form.js';
import { describeErrors } from './schema-errors.js';

/*
 * Requests are checked against openapi.json itself, so the spec cannot promise what the server refuses.
 * tsoa's own check would take ["classic"] for "classic". It is left only to give the query's values their types.
 */

const OPTIONS = { strict: false, validateFormats: false, verbose: true };
const untilFirstError = new Ajv(OPTIONS);
const forAllErrors = new Ajv({ ...OPTIONS, allErrors: true });

/** A request with more values than this is told only its first fault, since finding them all is slow. */
const MOST_VALUES_TO_EXPLAIN = 500;

/** A schema and its check. Each is made when its call is first used. */
interface Check {
  schema: Schema;
  accepts: ValidateFunction;
}

const bodyChecks = new Map<Operation, Check>();
const queryChecks = new Map<Operation, Check>();
const takenFromQuery = new WeakSet<object>();

/** Returns the request's fields with their types, whether JSON, a form or the query gave them. */
export function validateBody(operation: Operation, body: unknown): unknown {
  const content = operation.requestBody?.content;
  if (content && 'text/plain' in content) {
    if (body === undefined)
      throw invalidRequest(fieldError('', 'is required: send the text of the record, or its file'));
    return body;
  }
  const check = checkOf(bodyChecks, operation, bodySchemaOf);
  let fields = body;
  if (body instanceof URLSearchParams) fields = fieldsOf(body, check.schema);
  if (body instanceof NoBody) fields = fieldsInQuery(body.query, check.schema);
  validate(check, fields);
  return fields;
}

/**
 * What `validateBody` returned, without the fields that came from the query. A stored `Idempotency-Key`
 * knows its request by the query and the body apart, so this must stay as it is between releases.
 */
export function bodyAsSent(fields: unknown): unknown {
  return typeof fields === 'object' && fields !== null && takenFromQuery.has(fields) ? {} : fields;
}

/** Parameters that the spec does not name are ignored, since caches and trackers add their own. */
export function validateQuery(operation: Operation, request: Request): void {
  const query = queryOf(request);
  if (query === '' || !operation.parameters.some((parameter) => parameter.in === 'query')) return;
  const check = checkOf(queryChecks, operation, querySchemaOf);
  const isNamed = ([name]: [string, string]) => Object.hasOwn(check.schema.properties ?? {}, name);
  validate(check, fieldsOf(Array.from(new URLSearchParams(query)).filter(isNamed), check.schema));
}

function fieldsInQuery(query: string, schema: Schema): object {
  if (query === '') return {};
  // Unknown parameters go before the values are decoded, so that not even a broken one is refused.
  const nameOf = (pair: string) => pair.split('=', 1)[0].replace(/%5B/gi, '[').replace(/%5D/gi, ']');
  const known = query.split('&').filter((pair) => isKnownField(nameOf(pair), schema));
  const fields = fieldsOf(readForm(known.join('&')), schema);
  takenFromQuery.add(fields);
  return fields;
}

function bodySchemaOf({ requestBody }: Operation): Schema {
  return requestBody?.content['application/json'].schema ?? { type: 'object' };
}

function querySchemaOf({ parameters }: Operation): Schema {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  return { type: 'object', properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])) };
}

function checkOf(
  checks: Map<Operation, Check>,
  operation: Operation,
  schemaOf: (operation: Operation) => Schema,
): Check {
  let check = checks.get(operation);
  if (!check) {
    const schema = writtenOut(schemaOf(operation));
    checks.set(operation, (check = { schema, accepts: untilFirstError.compile(schema) }));
  }
  return check;
}

/** The schema with no reference left in it, closed to unknown fields, and with only integers that are exact. */
function writtenOut(field: Schema): Schema {
  const schema = resolve(SPEC, field);
  if (schema.type === 'integer')
    return { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER, ...schema };
  if (schema.items) return { ...schema, items: writtenOut(schema.items) };
  if (schema.type !== 'object') return schema;
  const properties = Object.entries(schema.properties ?? {}).map(([name, each]) => [name, writtenOut(each)] as const);
  return { ...schema, properties: Object.fromEntries(properties), additionalProperties: false };
}

function validate({ schema, accepts }: Check, value: unknown): void {
  if (accepts(value)) return;
  // Ajv keeps what it has compiled.
  const explainer = hasFewValues(value) ? forAllErrors.compile(schema) : accepts;
  explainer(value);
  throw invalidRequest(...describeErrors(explainer.errors ?? []));
}

function hasFewValues(value: unknown): boolean {
  const values = [value];
  for (const each of values) {
    if (typeof each !== 'object' || each === null) continue;
    const inside: unknown[] = Object.values(each);
    if (values.length + inside.length > MOST_VALUES_TO_EXPLAIN) return false;
    values.push(...inside);
  }
  return true;
}
