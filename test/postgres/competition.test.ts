import pg from 'pg';
import { afterAll, describe, expect, test } from 'vitest';
import { testAbsences } from '../suites/absences.js';
import { testGravity } from '../suites/gravity.js';
import { testOpponents } from '../suites/opponents.js';
import { randomToken, testPlayers } from '../suites/players.js';
import { testResults } from '../suites/results.js';
import { testTournaments } from '../suites/tournaments.js';
import { bodyOf, codeOf, startApi } from '../support/api.js';
import { inarow, serve, startInarow } from '../support/command.js';
import { listenAs } from '../support/events.js';
import { tempPath } from '../support/files.js';
import { fillAsRelease } from '../support/migration.js';
import { expectWhole, RELEASES } from '../support/releases.js';
import { openTournament, tableOf, weakerIn } from '../support/tournaments.js';
import { query, startCluster } from './cluster.js';

const cluster = await startCluster();
afterAll(cluster.remove);

describe('players', () => testPlayers(cluster.newDatabase));
describe('finding opponents', () => testOpponents(cluster.newDatabase));
describe('gravity', () => testGravity(cluster.newDatabase));
describe('tournaments', () => testTournaments(cluster.newDatabase));
describe('results', () => testResults(cluster.newDatabase));
describe('absences from tournaments', () => testAbsences(cluster.newDatabase));

describe("a release's database", () => {
  test.each(RELEASES)('of %s opens whole', async (release) =>
    expectWhole(release, await fillAsRelease(release, await cluster.newDatabase())),
  );

  test('opens whole after a kill in mid-migration', async () => {
    const url = await fillAsRelease('0.1.0', await cluster.newDatabase());
    // The migration changes the games, and then has to wait for this lock.
    const blocker = new pg.Client(url);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK TABLE receipts');
    const server = startInarow(['serve', '--port', '0', '--database', url]);
    await expect
      .poll(() => query(url, "SELECT 1 FROM pg_locks WHERE NOT granted AND locktype = 'relation'"))
      .toHaveLength(1);
    server.child.kill('SIGKILL');
    await server.ended;
    await blocker.end();
    expect(await query(url, 'SELECT version FROM inarow_migrations')).toEqual([{ version: 1 }]);
    await expectWhole('0.1.0', url);
  });
});

test('copy brings ratings, tags, a waiting match and a running tournament with its absences along', async () => {
  const [file, url] = [tempPath(), await cluster.newDatabase()];
  const old = await startApi({ database: file });
  const players = await old.players(4);
  const cup = await openTournament(old, players, { rated: true, dropIn: true });
  await cup.pause(players[2]);
  await cup.start();
  await cup.withdraw(players[3]);
  await old.create({ tag: 'level 1', strength: 3 }, players[0]);
  const [first] = await cup.running();
  await old.act(first, 'resign', weakerIn(first, players));
  const waiting = (await old.post('/v1/matches', {}, players[0])).body;
  const readAll = (api) =>
    Promise.all([
      cup.read(api),
      cup.games(api),
      api.get('/v1/me/games?tag=level+1', players[0]).then(({ body }) => body.items[0].strength),
      ...players.map(async (player) => (await api.get('/v1/me', player)).body),
    ]);
  const before = await readAll(old);
  await old.stop();

  expect((await inarow(['copy', '--from', file, '--to', url])).status).toBe(0);
  const api = await startApi({ database: url });
  expect(await readAll(api)).toEqual(before);
  expect((await api.post('/v1/matches', {}, players[1])).body.id).toBe(waiting.id);
  const next = await openTournament(api, [players[0]]);
  expect((await api.get('/v1/me/tournaments', players[0])).body.items).toMatchObject([{ id: next.id }, { id: cup.id }]);
});

describe('on two servers', () => {
  async function twoServers() {
    const url = await cluster.newDatabase();
    const [a, b] = await Promise.all([1, 2].map(() => serve(['--database', url, '--rate-limit', '0'])));
    return { url, a, b, either: (index) => (index % 2 === 0 ? a : b) };
  }

  test('an offer, its acceptance and a winning move that race give one consistent end', async () => {
    const { a, b, either } = await twoServers();
    const players = await a.players(2);
    const record = { wins: 0, losses: 0, draws: 0 };
    for (let round = 0; round < 24; round++) {
      const { game, host, guest } = await a.online({}, players);
      await a.play(
        game,
        [
          [1, 1],
          [2, 1],
          [1, 2],
          [2, 2],
        ],
        players,
      );
      const calls = [
        () => a.act(game, 'draw', guest),
        () => b.act(game, 'draw', host),
        () => either(round >> 1).move(game, 1, 3, host),
      ];
      if (round % 2 === 0) await calls[0]();
      const answers = await Promise.all(calls.map((call) => call()));
      const end = await b.read(game);
      const isWon = answers[2].status === 200;
      expect(end).toMatchObject({
        offer: null,
        outcome: { reason: isWon ? 'line' : 'agreement' },
        moves: { length: isWon ? 5 : 4 },
      });
      expect(answers.filter(({ body }) => body.outcome).map(({ body }) => body)).toEqual([end]);
      for (const answer of answers) expect([200, 'game-over']).toContain(codeOf(answer));
      record[isWon ? 'wins' : 'draws']++;
    }
    expect((await a.get('/v1/me', players[0])).body.record).toEqual(record);
  });

  test('ten calls with one token make one player', async () => {
    const { url, either } = await twoServers();
    for (const token of Array.from({ length: 5 }, randomToken)) {
      const answers = await Promise.all(
        Array.from({ length: 10 }, (_, index) => either(index).post('/v1/players', { name: 'Player', token })),
      );
      expect(answers.map(codeOf).sort()).toEqual([...Array(9).fill(200), 201]);
      expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    }
    expect(await query(url, 'SELECT id FROM players')).toHaveLength(5);
  });

  test("a withdrawal that races a game's end, a break and a join loses nothing and doubles nothing", async () => {
    const { a, b, either } = await twoServers();
    for (let round = 0; round < 12; round++) {
      const players = await a.players(5);
      const [leaver, latecomer] = players.slice(3);
      const cup = await openTournament(a, players.slice(0, 4), { dropIn: true, rated: true });
      await cup.start();
      const games = await cup.running();
      const [withdrawal, ...others] = await Promise.all([
        cup.withdraw(leaver, leaver, either(round)),
        cup.pause(players[round % 4], either(round >> 1)),
        either(round + 1).post(`${cup.path}/join`, undefined, latecomer),
        ...games.map((game) => either(round + 1).act(game, 'resign', weakerIn(game, players))),
      ]);
      expect(codeOf(withdrawal)).toBe(200);
      for (const answer of others) expect([200, 'game-over', 'not-available']).toContain(codeOf(answer));
      await cup.resume(players[round % 4], b);

      for (let running; (running = await cup.running()).length > 0;) {
        const seated = running.flatMap(({ host, guest }) => [host.id, guest.id]);
        expect(new Set([...seated, leaver.id]).size).toBe(seated.length + 1);
        await Promise.all(running.map((game, index) => either(index).act(game, 'resign', weakerIn(game, players))));
      }
      const { state, standings } = await cup.read(b);
      expect([state, ...standings.map(({ player, wins, losses }) => [player.id, wins, losses])]).toEqual([
        'finished',
        ...[...players.slice(0, 3), latecomer, leaver].map(({ id }, place) => [id, 8 - 2 * place, 2 * place]),
      ]);
      const made = (await cup.games()).filter(({ outcome }) => outcome.reason !== 'abandoned');
      for (const player of players) {
        const count = made.filter(({ host, guest }) => [host.id, guest.id].includes(player.id)).length;
        const { record, ratings } = (await b.get('/v1/me', player)).body;
        // The leaver has no rating if the break put their only game back.
        expect([record.wins + record.losses, ratings[0]?.games ?? 0]).toEqual([count, count]);
      }
    }
  });

  test('20 seekers at once make exactly 10 games', async () => {
    const { url, a, either } = await twoServers();
    const players = await a.players(20);
    for (const moveSeconds of [1000, 2000, 3000]) {
      const answers = await Promise.all(
        players.map((player, index) => either(index).post('/v1/matches', { moveSeconds }, player)),
      );
      expect(answers.map(codeOf).sort()).toEqual([...Array(10).fill(200), ...Array(10).fill(201)]);
      const games = await query(url, `SELECT host_id, guest_id FROM games WHERE move_seconds = ${moveSeconds}`);
      expect(games.flatMap(Object.values).sort()).toEqual(players.map(({ id }) => id).sort());
    }
  });

  test("a player's games that end at the same moment all count", async () => {
    const { a, either } = await twoServers();
    const [champion, ...rivals] = await a.players(13);
    const matches = await Promise.all(
      rivals.map((rival) => a.online({ rated: true, moveSeconds: 3600 }, [champion, rival])),
    );
    const ends = await Promise.all(matches.map(({ game, guest }, index) => either(index).act(game, 'resign', guest)));
    const gained = ends.reduce((sum, end) => sum + bodyOf(end, 200).ratingChange.host, 0);
    expect((await a.get('/v1/me', champion)).body).toMatchObject({
      record: { wins: 12 },
      ratings: [{ games: 12, rating: 1500 + gained }],
    });
  });

  test("a challenge, its deletion, a tournament and a token's end on one reach a stream on the other", async () => {
    const { url, a, b } = await twoServers();
    const [me, rival] = await a.players(2);
    const stream = await listenAs(b, me);
    const challenge = await a.create({ opponent: 'online', reservedFor: me.id }, rival);
    await expect.poll(stream.games).toEqual([challenge]);
    await a.delete(`/v1/games/${challenge.id}`, rival);
    await expect.poll(() => stream.dataOf('deleted')).toEqual([{ id: challenge.id }]);
    const cup = await openTournament(a, [me, rival], { gamesPerPair: 1 });
    await cup.start();
    await expect.poll(() => stream.dataOf('tournament').at(-1)).toEqual({ id: cup.id, state: 'running' });

    // What happens while the servers do not listen comes too.
    await query(url, `ALTER TABLE games DISABLE TRIGGER USER; ALTER TABLE tournaments DISABLE TRIGGER USER`);
    const lost = bodyOf(await a.act((await cup.games())[0], 'resign', me), 200);
    await query(
      url,
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
    );
    await expect
      .poll(() => [stream.games().at(-1), stream.dataOf('tournament').at(-1).state])
      .toEqual([lost, 'finished']);

    await expect.poll(async () => codeOf(await a.delete('/v1/me', me))).toBe(204);
    await expect.poll(() => stream.isClosed).toBe(true);
  });

  test('a tournament with a no-show ends with the right standings, although a server is killed in the middle', async () => {
    const { url, a, b, either } = await twoServers();
    const players = await a.players(6);
    const noShow = players[5];
    const cup = await openTournament(a, players, { rated: true });
    await cup.start();
    let resignations = 0;
    while ((await cup.read(b)).state === 'running') {
      const running = (await cup.games(b)).filter(({ status }) => status === 'C');
      const steps = running.map(async (game, index) => {
        const loser = weakerIn(game, players);
        const server = a.child.killed ? b : either(resignations + index);
        if (loser !== noShow)
          return server.act(game, 'resign', loser).finally(() => ++resignations === 7 && a.child.kill('SIGKILL'));
        if (game.host.id !== noShow.id && game.turn === '*')
          return server.move(
            game,
            1,
            1,
            players.find(({ id }) => id === game.host.id),
          );
        return query(url, `UPDATE games SET deadline = 1 WHERE id = '${game.id}' AND status = 'C'`);
      });
      // A call that the kill cuts off may or may not have been committed. The next round sees which.
      await Promise.allSettled(steps);
    }

    expect(a.child.killed).toBe(true);
    expect(tableOf(await cup.read(b))).toEqual(
      players.map(({ name }, place) => [place + 1, name, 10 - 2 * place, 10 - 2 * place, 0, 2 * place]),
    );
    const reasons = (await cup.games(b)).map(({ outcome }) => outcome.reason).sort();
    expect(reasons).toEqual([...Array(20).fill('resignation'), ...Array(10).fill('timeout')]);
    // The games against the no-show are not rated.
    for (const player of players) {
      const { ratings } = (await b.get('/v1/me', player)).body;
      expect(ratings).toMatchObject(player === noShow ? [] : [{ games: 8 }]);
    }
  });
});
