import type { ErrorRequestHandler, RequestHandler } from 'express';
import { InvalidRecord } from '../formats/record.js';
import { EngineBusy, Refusal, type FieldError } from '../service/refusal.js';
import { StorageUnavailable } from '../service/store.js';
import { rootOf } from './links.js';
import { methodsAt } from './operations.js';
import { HttpProblem, problemDocument, PROBLEMS, type ProblemCode } from './problems.js';

interface Problem {
  code: ProblemCode;
  message: string;
  errors?: FieldError[] | null;
}

/** The last route. `pages` matches the paths that are served outside the spec, all by GET. */
export function refuseRoute(pages: RegExp): RequestHandler {
  return (request, response) => {
    const methods = pages.test(request.path) ? ['GET'] : methodsAt(request.path);
    const allowed = methods.includes('GET') ? [...methods, 'HEAD'] : methods;
    if (allowed.length === 0 || allowed.includes(request.method)) {
      throw new HttpProblem('route-not-found', 'Nothing is served at this path; /docs lists the paths.');
    }
    response.setHeader('Allow', allowed.join(', '));
    throw new HttpProblem(
      'method-not-allowed',
      `This path does not take ${request.method}; use ${methods.join(' or ')}.`,
    );
  };
}

/** Answers every error, whatever threw it, with a problem document. */
// The fourth parameter is how Express knows an error handler.
export const answerError: ErrorRequestHandler = (error: unknown, request, response, _next) => {
  const { code, message, errors } = problemOf(error);
  const { status, retryAfter } = PROBLEMS[code];
  const clientLeft = error instanceof DOMException && error.name === 'AbortError';
  if (!clientLeft) response.locals.problem = code;
  const cause = code === 'internal-error' ? error : (error as Error).cause;
  if (cause && !clientLeft) request.app.locals.log.error({ id: response.locals.requestId, err: cause }, code);
  if (response.headersSent || clientLeft) {
    response.destroy();
    return;
  }

  if (retryAfter && !response.hasHeader('Retry-After')) response.setHeader('Retry-After', retryAfter);
  if (code === 'unauthorized') response.setHeader('WWW-Authenticate', 'Bearer');
  response.removeHeader('ETag');
  response.status(status).type('application/problem+json');
  response.json({ ...problemDocument(code, message, rootOf(request)), ...(errors && { errors }) });
};

function problemOf(error: unknown): Problem {
  if (error instanceof Refusal || error instanceof HttpProblem) return error;
  if (error instanceof InvalidRecord) return { code: 'invalid-record', message: error.message };
  if (error instanceof EngineBusy) return { code: 'engine-busy', message: error.message };
  if (error instanceof StorageUnavailable) return { code: 'storage-unavailable', message: error.message };

  // Express and its middleware give a client's errors a 4xx `status`.
  const { status, message } = Object(error) as { status?: unknown; message?: string };
  if (typeof status === 'number' && status >= 400 && status < 500) {
    return { code: 'malformed-request', message: `The request cannot be read (${String(message)}); correct it.` };
  }
  return { code: 'internal-error', message: PROBLEMS['internal-error'].explanation };
}
