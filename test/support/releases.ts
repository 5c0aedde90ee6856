import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { apiAt, codeOf, firstLegalCell, startApi } from './api.js';
import { ROOT, tempPath } from './files.js';
import { answerChecker, readJson } from './spec.js';

const FOLDER = 'test/fixtures/releases';

export const RELEASES = readdirSync(join(ROOT, FOLDER));

export function copyOfRelease(release) {
  const file = tempPath();
  copyFileSync(join(ROOT, FOLDER, release, 'inarow.db'), file);
  return file;
}

export function specOf(release) {
  return readJson(`${FOLDER}/${release}/openapi.json`);
}

/** Checks that a release's data is all there and still works, in answers that the release's own spec accepts. */
export async function expectWhole(release, database) {
  const { madeAt, reads, replays, retiredTokens, continuations } = readJson(`${FOLDER}/${release}/answers.json`);
  vi.setSystemTime(madeAt);
  onTestFinished(() => vi.useRealTimers());
  const store = await openStore(database);
  // PostgreSQL's store follows the database's clock, which cannot be set.
  vi.spyOn(store, 'now').mockImplementation(() => Date.now());
  const api = apiAt((await startApi({ store })).url, answerChecker(specOf(release), { refuseUndeclaredFields: false }));

  for (const { path, token, answer } of reads)
    expect((await api.get(path, { token })).body, path).toMatchObject(answer);
  for (const { path, body, options, answer } of replays) {
    const repeated = await api.post(path, body, options);
    // The migration to schema 4 frees the keys whose receipts have an older shape.
    const isDropped = release === '0.1.0' || (release === '0.2.0' && path.includes('tournaments'));
    if (isDropped) expect([repeated.status, repeated.body.id === answer.id]).toEqual([201, false]);
    else expect(repeated.body, path).toMatchObject(answer);
  }
  for (const token of retiredTokens) expect(codeOf(await api.get('/v1/me', { token }))).toBe('unauthorized');
  for (const { id, token, reply } of continuations) {
    const game = await api.read({ id });
    expect(await api.play(game, [firstLegalCell(game)], [{ token }])).toMatchObject({
      version: game.version + 1,
      ...(reply && { reply }),
    });
  }
  expect(codeOf(await api.post('/v1/games'))).toBe(201);

  const profiles = reads.filter(({ path }) => path === '/v1/me');
  const players = profiles.map(({ token, answer }) => ({ token, id: answer.id }));
  const tournaments = reads.find(({ path }) => path === '/v1/me/tournaments')?.answer.items ?? [];
  for (const tournament of tournaments) await expectToPlayOut(api, tournament, players);
}

/** Checks that a release's running tournament goes on to its end, with the points that it had. */
async function expectToPlayOut(api, { id, gamesPerPair, standings }, players) {
  const path = `/v1/tournaments/${id}`;
  const [winner, loser] = standings;
  const resigner = players.find((player) => player.id === loser.player.id);
  const owed = gamesPerPair - winner.points - loser.points;
  expect(owed).toBeGreaterThan(1);
  for (let count = 0; count < owed; count++) {
    const game = (await api.get(`${path}/games`)).body.items.find(({ status }) => status === 'C');
    expect(codeOf(await api.act(game, 'resign', resigner))).toBe(200);
  }
  expect((await api.get(path)).body).toMatchObject({
    state: 'finished',
    standings: [{ points: winner.points + owed, state: 'active' }, { points: loser.points }],
  });
}
