import {
  referenceTo,
  SCHEMAS,
  type SpecResponse,
  type Operation,
  type Parameter,
  type Schema,
  type Spec,
} from '../http/openapi.js';
import { problemDocument, PROBLEMS, type ProblemCode } from '../http/problems.js';

/* What holds for whole families of calls is added to the spec here, so that no controller repeats it. */

const TEXT: Schema = { type: 'string' };

const header = (name: string, description: string): Parameter => ({ in: 'header', name, description, schema: TEXT });
const IF_MATCH = header('If-Match', 'Make the change only if the game still has this `ETag`.');
const IF_NONE_MATCH = header('If-None-Match', 'Answer 304 if the game still has this `ETag`.');
const IDEMPOTENCY_KEY = header(
  'Idempotency-Key',
  'Makes a retry safe for 24 hours: 16 to 128 random characters, such as a new UUID.',
);

const ETAG = { description: "The game's `version` in quotes.", schema: TEXT };
const LOCATION = { description: "The URL of what was made, relative to the request's.", schema: TEXT };
const RETRY_AFTER = { description: 'The seconds to wait before you retry.', schema: { type: 'integer' } };

/** The reads whose answer depends only on the game's version, and which therefore have an `ETag`. */
const TAGGED_READS = ['getGame', 'getBoardText', 'getBoardSvg', 'getBoardPng', 'exportGame'];

const ANY_CALL: ProblemCode[] = [
  'malformed-request',
  'request-timeout',
  'body-too-large',
  'internal-error',
  'storage-unavailable',
];
const ANY_API_CALL: ProblemCode[] = ['unauthorized', 'invalid-request', 'rate-limited'];

const PROBLEM: Schema = {
  description: 'An error, as RFC 9457 has it. The call changed nothing.',
  type: 'object',
  example: problemDocument('game-not-found', PROBLEMS['game-not-found'].explanation, '../../'),
  required: ['type', 'title', 'status', 'detail', 'code'],
  properties: {
    type: {
      type: 'string',
      format: 'uri-reference',
      description:
        "A page that explains this kind of error, relative to the request's URL. `/problems/` lists them all.",
    },
    title: TEXT,
    status: { type: 'integer' },
    detail: { type: 'string', description: 'The cause and the cure, fit to show to a person.' },
    code: referenceTo('ProblemCode'),
    errors: {
      description: 'With `invalid-request`, or for a wrong `signupKey`: each field at fault.',
      type: 'array',
      items: referenceTo('FieldError'),
    },
  },
};

const FIELD_ERROR: Schema = {
  type: 'object',
  required: ['pointer', 'detail'],
  properties: {
    pointer: { type: 'string', description: 'The field, parameter or header, such as `#/rules/rows`.' },
    detail: TEXT,
  },
};

/** What `{id}` is, by the start of the path. */
const IDS = {
  '/v1/games/': 'The `id` from the answer that created the game.',
  '/v1/players/': "The player's `id`, as a game shows it in `host` and `guest`.",
  '/v1/tournaments/': 'The `id` from the answer that created the tournament.',
};

export function addConventions(spec: Spec): void {
  spec.components.schemas.Problem = PROBLEM;
  spec.components.schemas.FieldError = FIELD_ERROR;
  spec.components.schemas.ProblemCode = {
    type: 'string',
    description: Object.entries(PROBLEMS)
      .map(([code, { explanation }]) => `- \`${code}\`: ${explanation}`)
      .join('\n'),
    enum: Object.keys(PROBLEMS),
  };
  for (const [path, operations] of Object.entries(spec.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const problems = [...ANY_CALL, ...(path.startsWith('/v1/') ? ANY_API_CALL : [])];
      if (!operation['x-cost']) throw new Error(`${operation.operationId} must declare its cost class as x-cost.`);
      describeId(path, operation);
      if (path.startsWith('/v1/games')) problems.push(...addGameConventions(operation, method));
      if (method !== 'get') declareHeaders(operation);
      if (operation['x-repeatable']) {
        operation.parameters.push(IDEMPOTENCY_KEY);
        problems.push('request-in-flight', 'idempotency-key-reused');
      }
      const ownProblems = (operation['x-problems'] ?? []) as ProblemCode[];
      declareProblems(spec, operation, ownProblems, problems);
      leaveOptionalParametersEmpty(operation);
      delete operation['x-problems'];
    }
  }
}

function describeId(path: string, { parameters }: Operation): void {
  const id = parameters.find(({ name }) => name === 'id');
  if (id) id.description ??= Object.entries(IDS).find(([start]) => path.startsWith(start))?.[1];
}

/** Adds the conditional headers of a call on a game, and returns the error codes that such calls share. */
function addGameConventions(operation: Operation, method: string): ProblemCode[] {
  const { operationId, parameters, responses } = operation;
  const problems: ProblemCode[] = [];
  const hasId = parameters.some(({ name }) => name === 'id');
  if (hasId) problems.push('game-not-found');
  if (hasId && method !== 'get') {
    parameters.push(IF_MATCH);
    problems.push('forbidden', 'version-mismatch', 'too-many-changes');
  }
  if (TAGGED_READS.includes(operationId)) {
    parameters.push(IF_NONE_MATCH);
    // A read obeys If-Match too, as RFC 9110 asks. Few clients need that, so the introduction says it once.
    problems.push('version-mismatch');
    responses[200].headers = { ETag: ETAG };
    responses[304] = { description: 'The game has not changed' };
  }
  return problems;
}

function declareHeaders({ responses }: Operation): void {
  for (const [status, response] of Object.entries(responses)) {
    const answer = response.content?.['application/json']?.schema.$ref?.slice(SCHEMAS.length);
    if (answer === 'Game') response.headers = { ETag: ETAG };
    const isNew = status === '201' && (answer === 'Game' || answer === 'Tournament');
    if (isNew) response.headers = { ...response.headers, Location: LOCATION };
  }
}

/** A status with only common errors refers to a shared response. One with errors of the call's own explains those. */
function declareProblems(spec: Spec, { responses }: Operation, own: ProblemCode[], common: ProblemCode[]): void {
  const codes = [...new Set([...own, ...common])];
  for (const status of new Set(codes.map((code) => PROBLEMS[code].status))) {
    const ofStatus = codes.filter((code) => PROBLEMS[code].status === status);
    const isShared = !ofStatus.some((code) => own.includes(code));
    const explain = (code: ProblemCode) => (isShared || own.includes(code) ? `: ${PROBLEMS[code].explanation}` : '');
    const response: SpecResponse = {
      description: ofStatus.map((code) => `- \`${code}\`${explain(code)}`).join('\n'),
      content: { 'application/problem+json': { schema: referenceTo('Problem') } },
    };
    if (ofStatus.some((code) => PROBLEMS[code].retryAfter)) response.headers = { 'Retry-After': RETRY_AFTER };
    const name = ofStatus.join('-or-');
    if (isShared) spec.components.responses[name] = response;
    responses[status] = isShared ? { $ref: `#/components/responses/${name}` } : response;
  }
}

/** Postman's importer sends every optional parameter, and makes a value up unless the spec gives it an empty one. */
function leaveOptionalParametersEmpty({ parameters }: Operation): void {
  for (const parameter of parameters.filter(({ required }) => !required)) {
    if (parameter.in === 'header') parameter.schema = { ...parameter.schema, default: '' };
    else parameter.example = '';
  }
}
