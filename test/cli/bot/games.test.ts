import { describe, expect, test, vi } from 'vitest';
import { bodyOf, startApi, useApi } from '../../support/api.js';
import { inarow } from '../../support/command.js';
import { tempPath } from '../../support/files.js';
import { newRival, startBot, startProxy } from './support.js';

const api = useApi();
const EASY = ['--level', 'easy'];
const marksOf = ({ moves }) => moves.map(({ mark }) => mark).join('');

test('it accepts challenges under any rules, wins, tells of each game, and stops when asked', async () => {
  const [bot, rival] = [await startBot(api, ['--think-ms', '20']), await newRival(api, 'A "rival"')];
  for (const variant of ['classic', 'vanishing', 'gomoku8']) {
    const game = await rival.playOut(await rival.challenge(bot, { variant, first: '#', origin: 0 }));
    expect(game).toMatchObject({ status: '#', guest: { id: bot.id, name: 'Bot' } });
    await expect.poll(() => bot.output.stdout).toContain(`Game ${game.id} against "A \\"rival\\"": won (line).\n`);
  }
  const [, token] = bot.output.stdout.match(/^token: (.*)/m);
  expect((await api.get('/v1/me', { token })).body).toMatchObject({ id: bot.id, record: { wins: 3 } });
  bot.child.kill('SIGTERM');
  expect(await bot.ended).toMatchObject({ stderr: '', ...(process.platform !== 'win32' && { status: 0 }) });
});

test('with a token it takes up games and challenges from before, and ends when the token does', async () => {
  const { game, host, guest } = await api.online();
  const rival = await newRival(api);
  const challenge = await rival.challenge(host);
  const bot = await startBot(api, ['--token', host.token, ...EASY]);
  await expect.poll(async () => marksOf(await api.read(game))).toBe('*');
  expect((await rival.turnIn(challenge)).guest.id).toBe(host.id);

  await api.act(game, 'resign', guest);
  await expect.poll(() => bot.output.stdout).toContain('won (resignation)');
  await api.delete('/v1/me', host);
  expect(await bot.ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .*token/im) });
  expect(bot.output.stdout).not.toContain(host.token);
});

test('it turns down draws and takebacks', async () => {
  const [bot, rival] = [await startBot(api, EASY), await newRival(api)];
  const game = await rival.turnIn(await rival.move(await rival.turnIn(await rival.challenge(bot))));
  for (const kind of ['draw', 'takeback']) {
    expect(bodyOf(await api.act(game, kind, rival), 200).offer.kind).toBe(kind);
    await expect.poll(() => api.read(game)).toMatchObject({ offer: null, status: 'C', moves: game.moves });
  }
});

test('it plays 8 games at once, each within its clock, and takes a ninth when one ends', async () => {
  const [player, rival] = [await api.player(), await newRival(api)];
  const clocks = [{ moveSeconds: 30 }, { totalSeconds: 30 }];
  const challenges = [];
  for (let count = 0; count < 9; count++) {
    challenges.push(await rival.challenge(player, { variant: 'gomoku', ...clocks[count % 2] }));
  }
  // One move of a minute would lose every game, or at best be cut short with a warning.
  const bot = await startBot(api, ['--token', player.token, '--think-ms', '60000']);
  const readAll = () => Promise.all(challenges.map(api.read));
  await expect.poll(async () => (await readAll()).filter(({ guest }) => guest).length).toBe(8);

  const running = (await readAll()).filter(({ guest }) => guest);
  const answered = await Promise.all(running.map(async (game) => rival.turnIn(await rival.move(game))));
  expect(answered.map(marksOf)).toEqual(Array(8).fill('*#'));
  expect(bot.output.stderr).toBe('');
  const waiting = (await readAll()).filter(({ guest }) => !guest);
  expect(waiting).toMatchObject([{ status: 'C' }]);

  await api.act(running[0], 'resign', rival);
  expect((await rival.turnIn(waiting[0])).guest.id).toBe(bot.id);
});

test('games without a clock that the other side has left do not hold it up', async () => {
  const [player, rival] = [await api.player(), await newRival(api)];
  const longAgo = vi.spyOn(api.store, 'now').mockReturnValue(Date.now() - 11 * 60_000);
  const left = [];
  while (left.length < 8) left.push(bodyOf(await api.act(await rival.challenge(player), 'join', player), 200));
  longAgo.mockRestore();

  const bot = await startBot(api, ['--token', player.token, ...EASY]);
  expect((await rival.turnIn(await rival.challenge(bot))).guest.id).toBe(bot.id);
  expect(marksOf(await rival.turnIn(await rival.move(left[0])))).toBe('*#');
});

describe('in swap2', () => {
  const SWAP2 = { variant: 'standard', openingRule: 'swap2' };
  const choose = async (game, take, rival) =>
    bodyOf(await api.post(`/v1/games/${game.id}/choice`, { take }, rival), 200);

  test('it opens, and chooses after two more stones', async () => {
    const [bot, rival] = [await startBot(api, ['--think-ms', '50']), await newRival(api)];
    let game = await rival.turnIn(await rival.challenge(bot, { ...SWAP2, first: '#' }));
    expect([game.moves.length, game.choices.length]).toEqual([3, 3]);
    game = await rival.turnIn(await rival.move(await rival.move(await choose(game, 'placeTwo', rival))));
    expect([game.taken[1], game.moves.length]).toEqual(game.first === '#' ? ['black', 5] : ['white', 6]);
    expect(bot.output.stderr).toBe('');
  });

  test('two bots get through every kind of choice', async () => {
    const [one, two] = [await api.player(), await api.player()];
    const small = { ...SWAP2, rules: { rows: 4, cols: 4, winLength: 4 } };
    const bots = await Promise.all([one, two].map(({ token }) => startBot(api, ['--token', token, ...EASY])));
    const firstChoices = new Set();
    while (firstChoices.size < 3) {
      const game = await api.create({ opponent: 'online', reservedFor: two.id, ...small }, one);
      await expect.poll(async () => (await api.read(game)).status).not.toBe('C');
      firstChoices.add((await api.read(game)).taken[0]);
    }
    expect(bots.map(({ output }) => output.stderr)).toEqual(['', '']);
  });
});

describe('it outlives', () => {
  test('lost requests and answers, without a doubled move', async () => {
    const proxy = await startProxy(api);
    const [bot, rival] = [await startBot(proxy, EASY), await newRival(api)];
    const fates = ['lose request', 'refuse', 'lose answer', 'pass'];
    let posts = 0;
    proxy.fate = ({ method }) => (method === 'POST' ? fates[posts++ % fates.length] : 'pass');

    // Only here does the turn stay with the bot, so that the server would take a second stone.
    const opened = await rival.turnIn(
      await rival.challenge(bot, { variant: 'renju', openingRule: 'swap2', first: '#' }),
    );
    expect([opened.moves.length, opened.version]).toEqual([3, 5]);
    const game = await rival.playOut(await rival.challenge(bot));
    expect([game.outcome.reason, game.version]).toEqual([
      expect.stringMatching(/line|boardFull/),
      game.moves.length + 2,
    ]);
    expect(posts).toBeGreaterThan(20);
    expect(bot.output.stderr).toBe('');
  });

  test('a lost connection, and learns what happened meanwhile', async () => {
    const proxy = await startProxy(api);
    const [bot, rival] = [await startBot(proxy, EASY), await newRival(api)];
    const [goesOn, ends] = [
      await rival.turnIn(await rival.challenge(bot)),
      await rival.turnIn(await rival.challenge(bot)),
    ];
    proxy.fate = () => 'lose request';
    proxy.cut();
    await expect.poll(() => bot.output.stderr).toContain('connection is lost');
    await rival.move(goesOn);
    await api.act(ends, 'resign', rival);
    const missed = await rival.challenge(bot);

    proxy.fate = () => 'pass';
    expect(marksOf(await rival.turnIn(goesOn))).toBe('*#');
    expect((await rival.turnIn(missed)).guest.id).toBe(bot.id);
    await expect.poll(() => bot.output.stdout).toContain(`Game ${ends.id} against "Rival": won (resignation)`);
  });

  test('a stream that dies without a word while a clock runs', async () => {
    const proxy = await startProxy(api);
    const [bot, rival] = [await startBot(proxy, EASY), await newRival(api)];
    const game = await rival.turnIn(await rival.challenge(bot, { moveSeconds: 6 }));
    proxy.silence();
    expect(marksOf(await rival.turnIn(await rival.move(game)))).toBe('*#');
    // Only a new stream can tell it of this challenge.
    expect((await rival.turnIn(await rival.challenge(bot))).guest.id).toBe(bot.id);
    expect(proxy.streams).toHaveLength(2);
  });

  test("a server's restart while it thinks", async () => {
    const database = tempPath();
    const before = await startApi({ database });
    const [bot, rival] = [await startBot(before, ['--think-ms', '300']), await newRival(before)];
    const game = await rival.move(await rival.turnIn(await rival.challenge(bot, { variant: 'gomoku' })));
    await before.stop();
    await expect.poll(() => bot.output.stderr).toContain('connection is lost');
    await startApi({ database, port: Number(new URL(before.url).port) });
    expect(marksOf(await rival.turnIn(await rival.move(await rival.turnIn(game))))).toBe('*#*#');
  });
});

describe('with --tournament', () => {
  async function openTournament(moveSeconds = 60, settings = {}) {
    const organiser = await api.player();
    const { id } = bodyOf(await api.post('/v1/tournaments', { name: 'Cup', moveSeconds, ...settings }, organiser), 201);
    const path = `/v1/tournaments/${id}`;
    async function enter(server, flags) {
      const bot = await startBot(server, ['--tournament', id, ...flags]);
      await expect.poll(() => bot.output.stdout).toContain('Joined the tournament "Cup".');
      return bot;
    }
    return {
      id,
      path,
      organiser,
      enter,
      start: async () => bodyOf(await api.post(`${path}/start`, {}, organiser), 200),
    };
  }

  test('it plays only those games, and ends with the standings', async () => {
    const { path, enter, start } = await openTournament();
    const bots = await Promise.all([[], [], ['--level', 'random']].map((flags) => enter(api, flags)));
    const challenge = await (await newRival(api)).challenge(bots[0]);
    await start();
    for (const { status, stdout, stderr } of await Promise.all(bots.map(({ ended }) => ended))) {
      expect([status, stderr, stdout.match(/^Game /gm).length]).toEqual([0, '', 4]);
      expect(stdout).toMatch(/"Cup" has finished:\n( +\d\. +\d\.[05] +"Bot"\n){3}$/);
    }
    const { standings } = (await api.get(path)).body;
    expect(standings.filter(({ player }) => player.id !== bots[2].id)).toMatchObject([{ losses: 0 }, { losses: 0 }]);
    expect(await api.read(challenge)).toMatchObject({ status: 'C', guest: null });
  });

  test('it finds a game that starts after its stream has died without a word', async () => {
    const [{ enter, start }, proxy] = [await openTournament(6), await startProxy(api)];
    const [, bot] = [await enter(api, EASY), await enter(proxy, EASY)];
    await expect.poll(() => proxy.streams).toHaveLength(1);
    proxy.silence();
    await start();
    expect((await bot.ended).stdout.match(/^Game .*\((line|boardFull)\)/gm)).toHaveLength(2);
  });

  test('it ends the break on which a tournament with dropIn puts it while it is cut off', async () => {
    const [{ path, enter, start }, proxy] = [await openTournament(60, { dropIn: true }), await startProxy(api)];
    await api.post(`${path}/join`, {}, await api.player());
    const [, token] = (await enter(proxy, EASY)).output.stdout.match(/^token: (.*)/m);
    await expect.poll(() => proxy.streams).toHaveLength(1);
    proxy.fate = () => 'refuse';
    proxy.cut();
    await api.post(`${path}/pause`, {}, { token });
    expect((await start()).standings.map(({ state }) => state)).toEqual(['active', 'paused']);
    proxy.fate = () => 'pass';
    await expect.poll(async () => (await api.get(`${path}/games`)).body.items).toHaveLength(1);
  });

  test('it ends when the tournament is deleted, even if it was cut off then', async () => {
    const [{ path, organiser, enter }, proxy] = [await openTournament(), await startProxy(api)];
    const bots = [await enter(api, EASY), await enter(proxy, EASY)];
    proxy.fate = () => 'lose request';
    proxy.cut();
    await api.delete(path, organiser);
    proxy.fate = () => 'pass';
    for (const { ended } of bots)
      expect(await ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/deleted/) });
  });
});

describe('a mistake gets one line', () => {
  test.each([
    [[], /--name .* or --token/],
    [['--name', 'a', '--token', 'b'], /only one/],
    [['--token', 'se cret'], /as it was given or chosen/],
    [['--token', 'inarow_secret'], /token/],
    [['--name', 'x'.repeat(81)], /name/],
    [['--name', 'a', '--tournament', 'none'], /No tournament has this id/],
    [['--name', 'a', '--program', 'no-such-program'], /--program no-such-program could not be run/],
    [['--name', 'a', '--program', 'x', '--level', 'easy'], /cannot be used with/],
  ])('%j', async (flags, message) => {
    const { status, stdout, stderr } = await inarow(['bot', '--url', api.url, ...flags]);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('cret');
  });

  test('a server that does not answer', async () => {
    const proxy = await startProxy(api);
    proxy.fate = () => 'lose request';
    const { status, stderr } = await inarow(['bot', '--url', proxy.url, '--name', 'a', ...EASY]);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: No Inarow server answers at .* correct --url\.\n$/),
    ]);
  });
});

test('with --strength 1 it overlooks threats that its default level would stop', async () => {
  const [bot, rival] = [await startBot(api, ['--strength', '1']), await newRival(api)];
  const statuses = [];
  while (statuses.length < 40 && !statuses.includes('*'))
    statuses.push((await rival.playOut(await rival.challenge(bot))).status);
  expect(statuses).toContain('*');
});
