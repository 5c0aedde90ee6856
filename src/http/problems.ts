import type { RefusalCode } from '../service/refusal.js';

export type ProblemCode =
  | RefusalCode
  | 'malformed-request'
  | 'route-not-found'
  | 'method-not-allowed'
  | 'request-timeout'
  | 'body-too-large'
  | 'invalid-record'
  | 'rate-limited'
  | 'internal-error'
  | 'engine-busy'
  | 'too-many-streams'
  | 'storage-unavailable';

interface ProblemKind {
  status: number;
  title: string;
  /** What the problem means, as shown in the spec and at its `type` URL. */
  explanation: string;
  /** The seconds for the `Retry-After` header, if the problem is transient. */
  retryAfter?: number;
}

function kind(status: number, title: string, explanation: string, retryAfter?: number): ProblemKind {
  return { status, title, explanation, retryAfter };
}

/** Every error that the API can give. */
// prettier-ignore
export const PROBLEMS: Record<ProblemCode, ProblemKind> = {
  'malformed-request': kind(400, 'Malformed request', 'The request cannot be read. Send JSON or form fields, in UTF-8.'),
  'unauthorized': kind(401, 'Unauthorized', 'A token is needed, or the one sent is wrong. Every call refuses a wrong one, so first stop sending it: in Swagger UI, press Authorize and then Logout. Then POST /v1/players gives a new one.'),
  'forbidden': kind(403, 'Forbidden', 'The game, its free seat or the tournament belongs to other players: use the token of one of them. Or a new player needs the signupKey of this server.'),
  'game-not-found': kind(404, 'Game not found', 'No game has this id. Check it, or create a game.'),
  'player-not-found': kind(404, 'Player not found', 'No player has this id. Check it; the player may have been deleted.'),
  'tournament-not-found': kind(404, 'Tournament not found', 'No tournament has this id. Check it, or ask its organiser.'),
  'route-not-found': kind(404, 'Route not found', 'Nothing is served at this path. /docs lists the paths.'),
  'method-not-allowed': kind(405, 'Method not allowed', 'The path does not take this method. Use one that the Allow header names.'),
  'request-timeout': kind(408, 'Request timeout', 'The request took too long to arrive. Send it again.'),
  'cell-occupied': kind(409, 'Cell occupied', 'The cell holds a mark, which counts even if it is about to vanish, or the column is full. Choose an empty one.'),
  'forbidden-move': kind(409, 'Forbidden move', 'Under renju, black may not make an overline, two fours or two threes. With gravity, only the lowest empty cell of a column can be played. The game shows the cells to choose from in legal.'),
  'game-over': kind(409, 'Game over', 'The game has ended. Ask for a rematch, or create a new game.'),
  'game-not-over': kind(409, 'Game not over', 'A rematch needs a finished game. Finish it or resign.'),
  'game-not-started': kind(409, 'Game not started', 'The online game has no guest yet. Wait until a player joins.'),
  'not-your-turn': kind(409, 'Not your turn', 'The other player is to move. Wait for that move.'),
  'nothing-to-undo': kind(409, 'Nothing to undo', 'There is no move of yours to take back. Make one first.'),
  'seat-taken': kind(409, 'Seat taken', 'Another player has joined. Find an open game in the lobby.'),
  'not-available': kind(409, 'Not available', 'The call is not possible in this kind of game, or not now. The detail says what to do instead.'),
  'request-in-flight': kind(409, 'Request in flight', 'The first request with this Idempotency-Key is still running. Retry to get its answer.', 1),
  'version-mismatch': kind(412, 'Version mismatch', 'The game has changed since the version in If-Match. Read it again.'),
  'body-too-large': kind(413, 'Body too large', 'The body is over 64 KiB, or over 1 MiB for an import. Send less.'),
  'invalid-request': kind(422, 'Invalid request', 'A field is missing, unknown or has a wrong value. The errors name each, and what it may be.'),
  'out-of-bounds': kind(422, 'Out of bounds', 'The cell is off the board. The detail gives the range of rows and columns.'),
  'invalid-record': kind(422, 'Invalid record', 'The game record is broken. The detail names the line or move to correct.'),
  'idempotency-key-reused': kind(422, 'Idempotency key reused', 'The key was used for a different request. Send a new random key with each new request.'),
  'rate-limited': kind(429, 'Rate limited', 'You have sent too many requests this minute. Wait for Retry-After seconds.', 60),
  'too-many-changes': kind(429, 'Too many changes', 'Too many of your changes are waiting on this game. Wait for their answers, then retry.', 1),
  'internal-error': kind(500, 'Internal error', 'The server has a fault, and has logged it. Report it with the X-Request-Id header.'),
  'engine-busy': kind(503, 'Engine busy', 'The computer cannot take another search now, and the game is as it was. Retry later.', 1),
  'too-many-streams': kind(503, 'Too many streams', 'The server, or your share of it, has no room for another event stream. Close one or retry later.', 5),
  'storage-unavailable': kind(503, 'Storage unavailable', 'The database is full, locked, read-only or out of reach. Retry later, with the same Idempotency-Key.', 2),
};

/** An error of the HTTP layer itself. The services throw `Refusal` instead. */
export class HttpProblem extends Error {
  constructor(
    readonly code: ProblemCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** An error as RFC 9457 has it. `root` is the relative path from the request's URL to the server's root. */
export function problemDocument(code: ProblemCode, detail: string, root: string) {
  const { title, status } = PROBLEMS[code];
  return { type: `${root}problems/${code}`, title, status, detail, code };
}
