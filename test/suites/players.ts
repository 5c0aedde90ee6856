import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { digest, newId } from '../../src/service/ids.js';
import { allPages, bodyOf, codeOf, startApi } from '../support/api.js';
import { openTournament } from '../support/tournaments.js';

export const randomToken = () => randomBytes(32).toString('base64');

/** Chosen tokens, renaming, the sign-up key and tags, which every store must serve. */
export function testPlayers(newDatabase) {
  test('a new player’s token needs 8 different characters, and an existing one goes on working', async () => {
    const api = await startApi({ database: await newDatabase() });
    const signUp = (token) => api.post('/v1/players', { name: 'Player', token });
    const [zeros, seven, eight] = ['0', '0123456', '01234567'].map((start) => start.padEnd(32, '0'));
    for (const token of [zeros, seven]) {
      expect((await signUp(token)).body.errors).toEqual([
        { pointer: '#/token', detail: expect.stringContaining('8 different') },
      ]);
    }
    await api.store.players.create({ id: newId(), name: 'Old' }, digest(zeros), 0);
    expect([await signUp(eight), await signUp(zeros), await api.get('/v1/me', { token: zeros })].map(codeOf)).toEqual([
      201, 200, 200,
    ]);
  });

  test('a cached copy of a finished game does not keep an old name', async () => {
    const api = await startApi({ database: await newDatabase() });
    const { game, host } = await api.online();
    const { etag } = (await api.act(game, 'resign', host)).headers;
    await api.patch('/v1/me', { name: 'Renamed' }, host);
    for (const path of ['', '/record?format=sgf']) {
      expect((await api.get(`/v1/games/${game.id}${path}`, { headers: { 'If-None-Match': etag } })).text).toContain(
        'Renamed',
      );
    }
  });

  const start = async (options) => startApi({ database: await newDatabase(), ...options });

  describe('a chosen token', () => {
    test('makes one player, whose name stays, however many calls race', async () => {
      const [api, token] = [await start(), randomToken()];
      const answers = await Promise.all([1, 2, 3, 4].map((n) => api.post('/v1/players', { name: `Name ${n}`, token })));
      expect(answers.map(codeOf).sort()).toEqual([200, 200, 200, 201]);
      const { id, name } = answers.find(({ status }) => status === 201).body;
      expect(answers.map(({ body }) => body)).toEqual(Array(4).fill({ id, name, token }));
      expect((await api.get('/v1/me', { token })).body).toMatchObject({ id, name });
    });

    test('makes a new player once its owner has replaced it or is deleted', async () => {
      const [api, token] = [await start(), randomToken()];
      const signUp = async () => bodyOf(await api.post('/v1/players', { name: 'Player', token }), 201).id;
      const first = await signUp();
      await api.get('/v1/me', (await api.post('/v1/me/token', undefined, { token })).body);
      const second = await signUp();
      await api.delete('/v1/me', { token });
      expect(new Set([first, second, await signUp()]).size).toBe(3);
    });
  });

  test('a sign-up key is needed only to make a new player', async () => {
    const [api, token] = [await start({ signupKey: 'open sesame' }), randomToken()];
    const signUp = async (fields) => codeOf(await api.post('/v1/players', { name: 'Player', ...fields }));
    for (const fields of [{}, { token }, { signupKey: 'open' }, { signupKey: null }])
      expect(await signUp(fields)).toBe('forbidden');
    const faultOf = async (signupKey) => (await api.post('/v1/players', { name: 'Player', signupKey })).body.errors;
    expect(await faultOf(null)).toEqual([{ pointer: '#/signupKey', detail: 'signupKey is missing.' }]);
    expect(await faultOf('open')).toEqual([{ pointer: '#/signupKey', detail: 'signupKey is wrong.' }]);
    expect([await signUp({ token, signupKey: 'open sesame' }), await signUp({ token })]).toEqual([201, 200]);
    expect(codeOf(await api.post('/v1/games'))).toBe(201);
  });

  test("a new name shows everywhere, and changes no game's version", async () => {
    const api = await start();
    const players = await api.players(2);
    const cup = await openTournament(api, players, { rated: true, gamesPerPair: 6 });
    await cup.start();
    for (let count = 0; count < 5; count++) await api.act((await cup.games())[0], 'resign', players[1]);
    const [game] = await cup.games();
    const mover = players.find(({ id }) => id === game.host.id);
    const other = players.find((player) => player !== mover);

    const profile = bodyOf(await api.patch('/v1/me', { name: '<Ünïcode>' }, other), 200);
    expect(profile).toEqual({ ...(await api.get('/v1/me', other)).body, name: '<Ünïcode>' });
    const renamed = { id: other.id, name: '<Ünïcode>' };
    expect(await api.read(game)).toMatchObject({ guest: renamed, version: game.version });
    for (const rows of [(await cup.read()).standings, (await api.get('/v1/leaderboard?variant=classic')).body.items])
      expect(rows.map(({ player }) => player)).toContainEqual(renamed);
    const moved = await api.move(game, 1, 1, { ...mover, headers: { 'If-Match': `"${game.version}"` } });
    expect(moved.body.guest).toEqual(renamed);
    expect(codeOf(await api.patch('/v1/me', { name: ' ' }, other))).toBe('invalid-request');
  });

  describe('a tag', () => {
    const idsByTag = async (api, player, tag, more = '') =>
      (await allPages(api, `/v1/me/games?tag=${encodeURIComponent(tag)}${more}`, player)).map(({ id }) => id);

    test('matches only itself', async () => {
      const api = await start();
      const [player, stranger] = await api.players(2);
      const tags = ['a%', 'a_', 'ab', 'AB', 'ab ', "' OR ''='", '"a\\"', '#五子棋 & +', '7', 'true', 'null'];
      const games = await Promise.all(tags.map((tag) => api.create({ tag }, player)));
      await Promise.all([api.create({}, player), api.create({ tag: 'ab' }, stranger)]);
      for (const { id, tag } of games) expect(await idsByTag(api, player, tag), tag).toEqual([id]);
      expect(games.map(({ tag }) => tag)).toEqual(tags);
    });

    test('is kept by a rematch, finds the game for its guest too, and goes with the other filters', async () => {
      const api = await start();
      const { game, host, guest } = await api.online({ tag: 'channel' });
      await api.act(game, 'resign', host);
      await api.act(game, 'rematch', guest);
      const rematch = bodyOf(await api.act(game, 'rematch', host), 200);
      const [mover, waiter] = rematch.turn === '*' ? [guest, host] : [host, guest];
      expect([
        await idsByTag(api, guest, 'channel'),
        await idsByTag(api, guest, 'channel', '&finished=true'),
        await idsByTag(api, mover, 'channel', '&myTurn=true'),
        await idsByTag(api, waiter, 'channel', '&myTurn=true'),
      ]).toEqual([[rematch.id, game.id], [game.id], [rematch.id], []]);
    });

    test('needs a token, and 1 to 100 characters that can be stored', async () => {
      const api = await start();
      const player = await api.player();
      expect(codeOf(await api.post('/v1/games', { tag: 'a' }))).toBe('unauthorized');
      for (const tag of ['', 'x'.repeat(101), 'a\0', '\ud800'])
        expect((await api.post('/v1/games', { tag }, player)).body.errors).toMatchObject([{ pointer: '#/tag' }]);
      expect((await api.get('/v1/me/games?tag=a%00', player)).body.errors).toMatchObject([{ pointer: '#/tag' }]);
      expect((await api.create({ tag: '😀'.repeat(100) }, player)).tag).toHaveLength(200);
    });
  });
}
