import { pino } from 'pino';
import supertest from 'supertest';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { assembleServer } from '../../src/cli/assemble.js';
import { openStore } from '../../src/store/open.js';
import { answerChecker, spec } from './spec.js';

const checkAnswer = answerChecker(spec, { refuseUndeclaredFields: true });

/** Calls to the server at `url`. Every answer is checked against openapi.json. */
export function apiAt(url, check = checkAnswer) {
  async function send(method, path, { body, token, headers = {} } = {}) {
    const request = supertest(url)[method](path).set(headers);
    if (token) request.set('Authorization', `Bearer ${token}`);
    if (path.endsWith('.svg')) request.buffer(true);
    const response = await request.send(body);
    check(method, path, response);
    return response;
  }

  const api = {
    url,
    send,
    get: (path, options) => send('get', path, options),
    post: (path, body, options) => send('post', path, { body, ...options }),
    patch: (path, body, options) => send('patch', path, { body, ...options }),
    delete: (path, options) => send('delete', path, options),
    move: ({ id }, row, col, options) => api.post(`/v1/games/${id}/moves`, { row, col }, options),
    act: ({ id }, action, options) => api.post(`/v1/games/${id}/${action}`, undefined, options),
    read: async ({ id }) => bodyOf(await api.get(`/v1/games/${id}`), 200),
    create: async (settings, options) => bodyOf(await api.post('/v1/games', settings, options), 201),
    player: async (name = 'Player') => bodyOf(await api.post('/v1/players', { name }), 201),
    players: (count) => Promise.all(Array.from({ length: count }, (_, index) => api.player(`Player ${index + 1}`))),
    /** Plays moves that must all be accepted. In an online game, `players` take turns. */
    async play(game, moves, players = []) {
      for (const [index, [row, col]] of moves.entries()) {
        game = bodyOf(await api.move(game, row, col, players[index % 2]), 200);
      }
      return game;
    },
    /** An online game that its guest has joined. */
    async online(settings = {}, players) {
      const [host, guest] = players ?? [await api.player('Host'), await api.player('Guest')];
      const waiting = await api.create({ opponent: 'online', ...settings }, host);
      return { host, guest, game: bodyOf(await api.act(waiting, 'join', guest), 200) };
    },
  };
  return api;
}

async function start({ database = ':memory:', store, ...options } = {}) {
  const logLines = [];
  const log = pino({}, { write: (line) => logLines.push(line) });
  const defaults = {
    host: '127.0.0.1',
    port: 0,
    rateLimit: 6000,
    maxStreams: 10_000,
    corsOrigins: '*',
    trustProxy: 0,
    metrics: false,
  };
  store ??= await openStore(database);
  const server = await assembleServer({ ...defaults, ...options }, store, log);
  let stopped;
  return { ...server, ...apiAt(server.url), store, logLines, stop: () => (stopped ??= server.stop()) };
}

/** A server in this process, for the running test. */
export async function startApi(options) {
  const api = await start(options);
  onTestFinished(api.stop);
  return api;
}

/** A server in this process, for all the tests of a file. */
export function useApi(options) {
  const api = {};
  beforeAll(async () => void Object.assign(api, await start(options)));
  afterAll(() => api.stop());
  return api;
}

/** Every item of a list, read in small pages. */
export async function allPages(api, path, options) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const url = `${path}${path.includes('?') ? '&' : '?'}limit=3${cursor && `&cursor=${cursor}`}`;
    const page = bodyOf(await api.get(url, options), 200);
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}

export function withKey(caller = {}) {
  return { ...caller, headers: { 'Idempotency-Key': crypto.randomUUID() } };
}

export function bodyOf(response, status) {
  expect(response.status, response.text).toBe(status);
  return response.body;
}

/** The problem's code, or the status of an answer that is no problem. */
export function codeOf(response) {
  return response.status >= 400 ? response.body.code : response.status;
}

export function points(moves) {
  return moves.map(([row, col]) => ({ row, col }));
}

/** Moves with which the side that starts wins classic. */
export const FIRST_SIDE_WINS = [
  [1, 1],
  [2, 1],
  [1, 2],
  [2, 2],
  [1, 3],
];
export const DRAWN = [
  [1, 1],
  [1, 2],
  [1, 3],
  [2, 1],
  [2, 2],
  [3, 1],
  [2, 3],
  [3, 3],
  [3, 2],
];

export function firstLegalCell({ legal, origin }) {
  const row = legal.findIndex((signs) => signs.includes('+'));
  return [row + origin, legal[row].indexOf('+') + origin];
}
