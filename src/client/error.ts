import type { Problem } from './types.js';

/** The server refused a call. The message is the problem's `detail`, fit to show to a person. */
export class InarowError extends Error {
  override readonly name = 'InarowError';
  readonly status: number;
  /** The problem document, or null if the answer is not Inarow's, such as a proxy's. */
  readonly problem: Problem | null;
  readonly code: Problem['code'] | null;
  /** How long the server asks you to wait before you retry. */
  readonly retryAfterMs: number | null;

  constructor(response: Response, body: unknown) {
    const problem =
      typeof body === 'object' && body !== null && 'code' in body && 'detail' in body ? (body as Problem) : null;
    super(problem?.detail ?? `The server answered with status ${response.status}.`);
    this.status = response.status;
    this.problem = problem;
    this.code = problem?.code ?? null;
    const seconds = Number(response.headers.get('Retry-After') ?? NaN);
    this.retryAfterMs = Number.isFinite(seconds) ? seconds * 1000 : null;
  }
}

/** Whether the same call may succeed later: the connection failed, or the server is busy or down. */
export function isPassing(error: unknown): boolean {
  if (!(error instanceof InarowError)) return true;
  return error.status === 408 || error.status === 429 || error.status >= 500 || error.code === 'request-in-flight';
}
