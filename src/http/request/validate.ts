import { Ajv, type ValidateFunction } from 'ajv';
import type { Request, RequestHandler } from 'express';
import type { Rules } from '../../rules/rules.js';
import { requirePlayer } from '../../service/games/permissions.js';
import { fieldError, invalidRequest } from '../../service/refusal.js';
import { referenceTo, resolve, type Operation, type Schema } from '../openapi.js';
import { operationOf, SPEC, takesText } from '../operations.js';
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

/** A request with more values than this is told only its first error, since finding them all is slow. */
const MOST_VALUES_TO_EXPLAIN = 500;

/** The rules that null switches off, although the variant has them. */
const NULL_MEANS_OFF: string[] = ['maxMarks', 'vanish', 'fouls'] satisfies (keyof Rules)[];

/** A schema and its compiled validator. It is compiled when its operation is first called. */
interface Check {
  schema: Schema;
  accepts: ValidateFunction;
}

const bodyChecks = new Map<Operation, Check>();
const queryChecks = new Map<Operation, Check>();

/** Runs after authentication and before the controller. */
export const validateRequest: RequestHandler = (request, _response, next) => {
  const operation = operationOf(request);
  const allowsAnonymous = operation.security.some((requirement) => Object.keys(requirement).length === 0);
  if (!allowsAnonymous) requirePlayer(request.user, 'This call');
  request.queryFields = validateQuery(operation, request);
  request.body = validateBody(operation, request.body);
  next();
};

/** Returns the request's fields with their types, whether JSON, a form or the query gave them. */
function validateBody(operation: Operation, body: unknown): unknown {
  if (takesText(operation)) {
    if (body === undefined)
      throw invalidRequest(fieldError('', 'is required: send the text of the record, or its file'));
    return body;
  }
  const check = checkOf(bodyChecks, operation, bodySchemaOf);
  let fields = body;
  if (body instanceof URLSearchParams) fields = fieldsOf(body, check.schema);
  if (body instanceof NoBody) fields = fieldsInQuery(body.query, check.schema);
  return withoutNulls(validate(check, fields));
}

/** Parameters that the spec does not name are ignored, since caches and trackers add their own. */
function validateQuery(operation: Operation, request: Request): object {
  const query = queryOf(request);
  if (query === '' || !operation.parameters.some((parameter) => parameter.in === 'query')) return {};
  const check = checkOf(queryChecks, operation, querySchemaOf);
  const known = Array.from(new URLSearchParams(query)).filter(([name]) => isKnownField(name, check.schema));
  return withoutNulls(validate(check, fieldsOf(known, check.schema)));
}

/** Removes the fields that are null from a valid request, so that no service has to tell them from missing ones. */
function withoutNulls<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  for (const name in value) {
    if (value[name] === null && !NULL_MEANS_OFF.includes(name)) Reflect.deleteProperty(value, name);
    else withoutNulls(value[name]);
  }
  return value;
}

function fieldsInQuery(query: string, schema: Schema): object {
  if (query === '') return {};
  // Unknown parameters are dropped before decoding, so that even a malformed one is ignored.
  const nameOf = (pair: string) => pair.split('=', 1)[0].replace(/%5B/gi, '[').replace(/%5D/gi, ']');
  const known = query.split('&').filter((pair) => isKnownField(nameOf(pair), schema));
  return fieldsOf(readForm(known.join('&')), schema);
}

function bodySchemaOf({ requestBody }: Operation): Schema {
  return requestBody?.content['application/json'].schema ?? { type: 'object' };
}

function querySchemaOf({ parameters, 'x-rules-in-query': takesRules }: Operation): Schema {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query' && !parameter.name.startsWith('rules.'));
  const properties = Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema]));
  return {
    type: 'object',
    properties: takesRules ? { ...properties, rules: referenceTo('RulesRequest') } : properties,
  };
}

function checkOf(
  checks: Map<Operation, Check>,
  operation: Operation,
  schemaOf: (operation: Operation) => Schema,
): Check {
  let check = checks.get(operation);
  if (!check) {
    const schema = inlined(schemaOf(operation));
    checks.set(operation, (check = { schema, accepts: untilFirstError.compile(schema) }));
  }
  return check;
}

/** The schema with no reference left in it, closed to unknown fields, and with only integers that are exact. */
function inlined(field: Schema): Schema {
  const schema = resolve(SPEC, field);
  if (schema.type === 'integer')
    return { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER, ...schema };
  if (schema.items) return { ...schema, items: inlined(schema.items) };
  if (schema.type !== 'object') return schema;
  const properties = Object.entries(schema.properties ?? {}).map(([name, each]) => [name, inlined(each)] as const);
  return { ...schema, properties: Object.fromEntries(properties), additionalProperties: false };
}

function validate<Value>({ schema, accepts }: Check, value: Value): Value {
  if (accepts(value)) return value;
  // Ajv caches compiled schemas, so this compiles each only once.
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
