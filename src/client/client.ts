import createFetchClient, { createQuerySerializer } from 'openapi-fetch';
import { InarowError } from './error.js';
import { followGame, followPlayer, type FollowMeOptions, type FollowOptions } from './follow.js';
import { positionQuery, type PictureOptions } from './picture.js';
import type { OpenStream } from './stream.js';
import type {
  AnalysisRequest,
  AttemptRequest,
  Game,
  MoveRequest,
  NewGameRequest,
  NewPlayerRequest,
  NewTournamentRequest,
  paths,
  Puzzle,
  Query,
  Take,
  TermsRequest,
  TextStyle,
} from './types.js';

export interface ClientOptions {
  /** The server's address, with any path prefix, such as `http://127.0.0.1:3000`. */
  baseUrl: string;
  token?: string;
  fetch?: (request: Request) => Promise<Response>;
}

export interface CallOptions {
  /** Make the change only if the game is still at this version. */
  ifVersion?: number;
  /** A random key that makes the call safe to retry: repeats with the same key take effect once. */
  idempotencyKey?: string;
  signal?: AbortSignal;
}

export type Client = ReturnType<typeof createClient>;

/** Node's `fetch` loses the signal of a `Request` that has been collected, so each is kept as long as its answer's body. */
const requestsByBody = new WeakMap<ReadableStream, Request>();

/** A method for each call of the API. Each gives the answer's body, or throws `InarowError`. */
export function createClient({ baseUrl, token, fetch: transport = (request) => fetch(request) }: ClientOptions) {
  const send = async (request: Request) => {
    const response = await transport(request);
    if (response.body) requestsByBody.set(response.body, request);
    return response;
  };
  const root = baseUrl.replace(/\/+$/, '');
  const authorization: Record<string, string> = token === undefined ? {} : { Authorization: `Bearer ${token}` };
  const api = createFetchClient<paths>({ baseUrl: root, headers: authorization, fetch: send });
  const gameUrl = (id: string) => `${root}/v1/games/${encodeURIComponent(id)}`;
  const withId = (id: string, options?: CallOptions) => ({ params: { path: { id } }, ...init(options) });
  const streamAt = (url: string): OpenStream => {
    return ({ headers, signal, withToken }) =>
      send(new Request(url, { headers: { ...headers, ...(withToken && authorization) }, signal, cache: 'no-store' }));
  };

  return {
    createGame: (body: NewGameRequest = {}, options?: CallOptions) =>
      bodyOf(api.POST('/v1/games', { body, ...init(options) })),
    getGame: (id: string, options?: CallOptions) => bodyOf(api.GET('/v1/games/{id}', withId(id, options))),
    /** Long polling: resolves when the game's `version` is not `after`, or after `wait` seconds. */
    waitForGame: (id: string, query: Query<'getGame'> & { after: number }, options?: CallOptions) =>
      bodyOf(api.GET('/v1/games/{id}', { params: { path: { id }, query }, ...init(options) })),
    /** Makes a move, and gives the board and the status as text. */
    moveText: (id: string, { row, col }: MoveRequest, style?: TextStyle, options?: CallOptions) =>
      textOf(
        api.POST('/v1/games/{id}/moves.txt', {
          params: { path: { id }, query: { style } },
          body: { row, col },
          parseAs: 'text',
          ...init(options),
        }),
      ),
    move: (id: string, { row, col }: MoveRequest, options?: CallOptions) =>
      bodyOf(api.POST('/v1/games/{id}/moves', { body: { row, col }, ...withId(id, options) })),
    choose: (id: string, take: Take, options?: CallOptions) =>
      bodyOf(api.POST('/v1/games/{id}/choice', { body: { take }, ...withId(id, options) })),
    undo: (id: string, options?: CallOptions) => bodyOf(api.POST('/v1/games/{id}/undo', withId(id, options))),
    resign: (id: string, options?: CallOptions) => bodyOf(api.POST('/v1/games/{id}/resign', withId(id, options))),
    /** Offers a draw, or accepts the other side's offer. */
    draw: (id: string, options?: CallOptions) => bodyOf(api.POST('/v1/games/{id}/draw', withId(id, options))),
    dismissDraw: (id: string, options?: CallOptions) => bodyOf(api.DELETE('/v1/games/{id}/draw', withId(id, options))),
    /** Asks for a takeback, or grants the other side's request. */
    takeback: (id: string, options?: CallOptions) => bodyOf(api.POST('/v1/games/{id}/takeback', withId(id, options))),
    dismissTakeback: (id: string, options?: CallOptions) =>
      bodyOf(api.DELETE('/v1/games/{id}/takeback', withId(id, options))),
    rematch: (id: string, options?: CallOptions) => bodyOf(api.POST('/v1/games/{id}/rematch', withId(id, options))),
    join: (id: string, options?: CallOptions) => bodyOf(api.POST('/v1/games/{id}/join', withId(id, options))),
    decline: (id: string, options?: CallOptions) => bodyOf(api.POST('/v1/games/{id}/decline', withId(id, options))),
    deleteGame: (id: string, options?: CallOptions) => done(api.DELETE('/v1/games/{id}', withId(id, options))),
    variants: (options?: CallOptions) => bodyOf(api.GET('/v1/variants', init(options))),

    boardText: (id: string, style?: TextStyle, ply?: number, options?: CallOptions) =>
      textOf(
        api.GET('/v1/games/{id}/board.txt', {
          params: { path: { id }, query: { style, ply } },
          parseAs: 'text',
          ...init(options),
        }),
      ),
    boardSvgUrl: (id: string, query: Query<'getBoardSvg'> = {}) => `${gameUrl(id)}/board.svg${asQuery(query)}`,
    boardPngUrl: (id: string, query: Query<'getBoardPng'> = {}) => `${gameUrl(id)}/board.png${asQuery(query)}`,
    /** The URL of a picture of a game or a puzzle as it stands. It has no id in it, so it can be shown to anyone. */
    pictureUrl: (source: Game | Puzzle, { format = 'png', ...query }: PictureOptions = {}) =>
      `${root}/v1/board.${format}${asQuery({ ...positionQuery(source), ...query })}`,
    exportGame: (id: string, query?: Query<'exportGame'>, options?: CallOptions) =>
      textOf(api.GET('/v1/games/{id}/record', { params: { path: { id }, query }, parseAs: 'text', ...init(options) })),
    /** Pass a file as a `Blob`, so that its bytes reach the server unchanged. */
    importGame: (record: string | Blob, query?: Query<'importGame'>, options?: CallOptions) => {
      const { headers, signal } = init(options);
      const raw = { body: '', bodySerializer: () => record, headers: { ...headers, 'Content-Type': 'text/plain' } };
      return bodyOf(api.POST('/v1/games/import', { params: { query }, ...raw, signal }));
    },

    analyseGame: (id: string, query?: Query<'analyseGame'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/games/{id}/analysis', { params: { path: { id }, query }, ...init(options) })),
    analysePosition: (body: AnalysisRequest, options?: CallOptions) =>
      bodyOf(api.POST('/v1/analysis', { body, ...init(options) })),
    reviewGame: (id: string, query?: Query<'reviewGame'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/games/{id}/review', { params: { path: { id }, query }, ...init(options) })),
    getPuzzle: (seed: string, query?: Query<'getPuzzle'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/puzzles/{seed}', { params: { path: { seed }, query }, ...init(options) })),
    attemptPuzzle: (seed: string, body: AttemptRequest, options?: CallOptions) =>
      bodyOf(api.POST('/v1/puzzles/{seed}/attempt', { params: { path: { seed } }, body, ...init(options) })),

    /** Takes a name, or a whole request with a chosen `token` or the server's `signupKey`. */
    createPlayer: (player: string | NewPlayerRequest, options?: CallOptions) =>
      bodyOf(
        api.POST('/v1/players', { body: typeof player === 'string' ? { name: player } : player, ...init(options) }),
      ),
    rename: (name: string, options?: CallOptions) => bodyOf(api.PATCH('/v1/me', { body: { name }, ...init(options) })),
    me: (options?: CallOptions) => bodyOf(api.GET('/v1/me', init(options))),
    myGames: (query?: Query<'listMyGames'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/me/games', { params: { query }, ...init(options) })),
    replaceToken: (options?: CallOptions) => bodyOf(api.POST('/v1/me/token', init(options))),
    deleteMe: (options?: CallOptions) => done(api.DELETE('/v1/me', init(options))),
    lobby: (query?: Query<'listLobby'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/lobby', { params: { query }, ...init(options) })),
    challenges: (query?: Query<'listChallenges'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/me/challenges', { params: { query }, ...init(options) })),
    /** Seeks an opponent. Repeat the call within 60 seconds for as long as the game has no `guest`. */
    findMatch: (body: TermsRequest = {}, options?: CallOptions) =>
      bodyOf(api.POST('/v1/matches', { body, ...init(options) })),
    getPlayer: (id: string, options?: CallOptions) => bodyOf(api.GET('/v1/players/{id}', withId(id, options))),
    leaderboard: (query?: Query<'getLeaderboard'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/leaderboard', { params: { query }, ...init(options) })),

    createTournament: (body: NewTournamentRequest, options?: CallOptions) =>
      bodyOf(api.POST('/v1/tournaments', { body, ...init(options) })),
    getTournament: (id: string, options?: CallOptions) => bodyOf(api.GET('/v1/tournaments/{id}', withId(id, options))),
    joinTournament: (id: string, options?: CallOptions) =>
      bodyOf(api.POST('/v1/tournaments/{id}/join', withId(id, options))),
    leaveTournament: (id: string, options?: CallOptions) =>
      bodyOf(api.DELETE('/v1/tournaments/{id}/join', withId(id, options))),
    startTournament: (id: string, options?: CallOptions) =>
      bodyOf(api.POST('/v1/tournaments/{id}/start', withId(id, options))),
    finishTournament: (id: string, options?: CallOptions) =>
      bodyOf(api.POST('/v1/tournaments/{id}/finish', withId(id, options))),
    pauseTournament: (id: string, options?: CallOptions) =>
      bodyOf(api.POST('/v1/tournaments/{id}/pause', withId(id, options))),
    resumeTournament: (id: string, options?: CallOptions) =>
      bodyOf(api.DELETE('/v1/tournaments/{id}/pause', withId(id, options))),
    withdrawPlayer: (id: string, playerId: string, options?: CallOptions) =>
      bodyOf(
        api.DELETE('/v1/tournaments/{id}/players/{playerId}', { params: { path: { id, playerId } }, ...init(options) }),
      ),
    deleteTournament: (id: string, options?: CallOptions) =>
      done(api.DELETE('/v1/tournaments/{id}', withId(id, options))),
    tournamentGames: (id: string, query?: Query<'listTournamentGames'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/tournaments/{id}/games', { params: { path: { id }, query }, ...init(options) })),
    /** The results as text. To save a CSV file for Excel, put `\uFEFF` before it. */
    exportTournament: (id: string, query?: Query<'exportTournament'>, options?: CallOptions) =>
      textOf(
        api.GET('/v1/tournaments/{id}/record', { params: { path: { id }, query }, parseAs: 'text', ...init(options) }),
      ),
    myTournaments: (query?: Query<'listMyTournaments'>, options?: CallOptions) =>
      bodyOf(api.GET('/v1/me/tournaments', { params: { query }, ...init(options) })),

    /** Follows a game's events, reconnecting automatically. Returns a function that stops following. */
    follow: (id: string, options: FollowOptions) => followGame(streamAt(`${gameUrl(id)}/events`), options),
    /** Like `follow`, for all the player's online games and tournaments. */
    followMe: (options: FollowMeOptions) => followPlayer(streamAt(`${root}/v1/me/events`), options),
  };
}

function init({ ifVersion, idempotencyKey, signal }: CallOptions = {}) {
  const ifMatch = ifVersion === undefined ? undefined : `"${ifVersion}"`;
  return { headers: { 'If-Match': ifMatch, 'Idempotency-Key': idempotencyKey }, signal };
}

function asQuery(query: Record<string, unknown>): string {
  const text = createQuerySerializer()(query);
  return text && `?${text}`;
}

type Result<Data> = Promise<{ data?: Data; error?: unknown; response: Response }>;

async function bodyOf<Data>(result: Result<Data>): Promise<Data> {
  const { data, error, response } = await result;
  if (!response.ok) throw new InarowError(response, error);
  return data as Data;
}

async function textOf(result: Result<string>): Promise<string> {
  return (await bodyOf<string | undefined>(result)) ?? '';
}

async function done(result: Result<unknown>): Promise<void> {
  await bodyOf(result);
}
