import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bodyOf, useApi } from '../../support/api.js';
import { inarow } from '../../support/command.js';
import { ROOT, tempPath } from '../../support/files.js';
import { newRival, startBot } from './support.js';

const api = useApi();
const GOMOKU = { variant: 'gomoku', first: '#' };

/**
 * An engine for 15 x 15 that knows no swap2. Its answers go on from run to run, and `die` and `hang` are acted out.
 * Each run adds its process id to a file.
 */
function programAnswering(...answers) {
  const path = tempPath('engine.mjs');
  writeFileSync(`${path}.json`, JSON.stringify(answers));
  writeFileSync(
    path,
    `import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
    import { createInterface } from 'node:readline';
    appendFileSync('runs', process.pid + ' ');
    let isSwap2 = false;
    for await (const line of createInterface({ input: process.stdin })) {
      if (line === 'END') break;
      if (line === 'ABOUT') console.log('name="Test"');
      if (/START/.test(line)) console.log(line === 'START 15' ? 'OK' : 'ERROR size');
      if (/BOARD$/.test(line)) isSwap2 = line === 'SWAP2BOARD';
      if (!/^(BEGIN|TURN|DONE)/.test(line)) continue;
      if (isSwap2 && line === 'DONE') { console.log('UNKNOWN'); continue; }
      const [answer, ...rest] = JSON.parse(readFileSync('engine.mjs.json', 'utf8'));
      writeFileSync('engine.mjs.json', JSON.stringify(rest));
      if (answer === 'die') process.exit(3);
      if (answer === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);
      console.log(answer);
    }
    process.exit();`,
  );
  const runs = join(path, '../runs');
  return { path, runs: () => (existsSync(runs) ? readFileSync(runs, 'utf8').trim().split(' ').map(Number) : []) };
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a program that dies or plays an illegal move is started again', async () => {
  const program = programAnswering('die', '7,4', '7,4', '8,4');
  const [bot, rival] = [await startBot(api, ['--program', program.path]), await newRival(api)];
  const game = await rival.turnIn(await rival.move(await rival.turnIn(await rival.challenge(bot, GOMOKU))));
  expect(game.moves).toMatchObject([{ row: 5, col: 8 }, {}, { row: 5, col: 9 }]);
  expect(bot.output.stderr).toMatch(/status 3; starting it again\.\n.*illegal.*; starting it again\.\n$/);
  expect(program.runs()).toHaveLength(3);
});

test.each([
  ['hangs', ['hang'], { moveSeconds: 6 }],
  ['keeps dying', ['die', 'die', 'die'], {}],
])('a program that %s costs a weak move, not the game', async (_, faults, clock) => {
  const program = programAnswering(...faults, '14,14', '13,14');
  const [bot, rival] = [await startBot(api, ['--program', program.path]), await newRival(api)];
  let game = await rival.turnIn(await rival.challenge(bot, { variant: 'gomoku', ...clock }));
  game = await rival.turnIn(await rival.move(game));
  await expect.poll(() => bot.output.stderr).toContain('playing this turn at level easy');
  game = await rival.turnIn(await rival.move(game));
  expect([game.status, game.moves[3]]).toMatchObject(['C', { row: 15, col: 15 }]);
  await expect.poll(() => program.runs().filter(isRunning)).toHaveLength(1);
});

test('what the protocol or the program cannot play is declined', async () => {
  const program = programAnswering('7,7');
  const [bot, rival] = [await startBot(api, ['--program', program.path]), await newRival(api)];
  for (const settings of [{ variant: 'classic' }, { variant: 'gomoku8' }, { ...GOMOKU, openingRule: 'swap2' }]) {
    expect((await rival.turnIn(await rival.challenge(bot, settings))).outcome.reason).toBe('declined');
  }
  expect(bot.output.stderr.match(/cannot be played/g)).toHaveLength(3);
  expect((await rival.turnIn(await rival.challenge(bot, GOMOKU))).moves).toMatchObject([{ row: 8, col: 8 }]);

  bot.child.kill('SIGTERM');
  await bot.ended;
  await expect.poll(() => program.runs().filter(isRunning)).toEqual([]);
});

test('a tournament that it cannot play is not joined', async () => {
  const terms = { name: 'Cup', variant: 'gomoku8', moveSeconds: 60 };
  const { id } = bodyOf(await api.post('/v1/tournaments', terms, await api.player()), 201);
  const flags = ['--name', 'Bot', '--tournament', id, '--program', programAnswering().path];
  expect(await inarow(['bot', '--url', api.url, ...flags])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error: This tournament cannot be played: .*ERROR size/),
  });
});

test('a real engine plays swap2 and two games at once', async () => {
  const flags = ['--program', join(ROOT, 'dist/cli/pbrain.js'), '--think-ms', '50'];
  const [bot, rival] = [await startBot(api, flags), await newRival(api)];
  let swap2 = await rival.turnIn(await rival.challenge(bot, { variant: 'standard', openingRule: 'swap2' }));
  for (let stone = 0; stone < 3; stone++) swap2 = await rival.move(swap2);
  const games = await Promise.all(
    [swap2, await rival.challenge(bot, { variant: 'caro', first: '#' })].map(rival.playOut),
  );
  expect(games.map(({ status }) => status)).toEqual(['#', '#']);
  expect(bot.output.stderr).toBe('');
});
