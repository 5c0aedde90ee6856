import { expect, test } from 'vitest';
import { codeOf, useApi } from '../support/api.js';

const api = useApi();
const LONG_AGO = 'Thu, 01 Jan 1970 00:00:01 GMT';
const FAR_AHEAD = 'Fri, 01 Jan 2100 00:00:00 GMT';
const FAILED = 'version-mismatch';

test.each([
  [{ 'If-Match': '"1"' }, 200, 200],
  [{ 'If-Match': ' , "x,y" ,, "1"' }, 200, 200],
  [{ 'If-Match': '1' }, 200, 200],
  [{ 'If-Match': '"2"' }, FAILED, FAILED],
  [{ 'If-Match': '"01"' }, FAILED, FAILED],
  [{ 'If-Match': '"7,1,7"' }, FAILED, FAILED],
  [{ 'If-Match': '"1' }, FAILED, FAILED],
  [{ 'If-None-Match': '"1"' }, 304, FAILED],
  [{ 'If-None-Match': '*' }, 304, FAILED],
  [{ 'If-None-Match': '"01"' }, 200, 200],
  [{ 'If-None-Match': '"7,1,7"' }, 200, 200],
  [{ 'If-Match': '"2"', 'If-None-Match': '"1"' }, FAILED, FAILED],
  [{ 'If-Match': '*', 'If-None-Match': '"2"' }, 200, 200],
  [{ 'If-Modified-Since': FAR_AHEAD, 'If-Unmodified-Since': LONG_AGO }, 200, 200],
])('at version 1, %j makes a read %s and a move %s', async (headers, ofRead, ofMove) => {
  const game = await api.create({ opponent: 'local' });
  for (const part of ['', '/board.txt']) {
    expect(codeOf(await api.get(`/v1/games/${game.id}${part}`, { headers }))).toBe(ofRead);
  }
  expect(codeOf(await api.move(game, 1, 1, { headers }))).toBe(ofMove);
  expect((await api.read(game)).version).toBe(ofMove === 200 ? 2 : 1);
});

test('a request that would fail without its condition fails the same way with it', async () => {
  const vanishing = await api.create({ rules: { maxMarks: 3 } });
  for (const headers of [{ 'If-None-Match': '*' }, { 'If-Match': '"2"' }]) {
    expect(codeOf(await api.get('/v1/games/nope', { headers }))).toBe('game-not-found');
    expect(codeOf(await api.get(`/v1/games/${vanishing.id}/record`, { headers }))).toBe('not-available');
    expect(codeOf(await api.get(`/v1/games/${vanishing.id}/board.txt?ply=5`, { headers }))).toBe('invalid-request');
  }
});
