import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newRival } from '../cli/bot/support.js';
import { startApi, useApi } from '../support/api.js';
import { inarow, INAROW, startProgram } from '../support/command.js';
import { ROOT, tempPath, unpackClient } from '../support/files.js';
import { freePort } from '../support/free-port.js';
import { openTournament } from '../support/tournaments.js';

const api = useApi();
const has = (program, ...args) => spawnSync(program, args).status === 0;
const [hasPython, hasShell] = [has('python3', '--version'), has('bash', '-c', 'curl --version')];

/** The examples in one language, aimed at this test's server. */
function codeIn(page, language, url = api.url) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8').replaceAll('127.0.0.1:3000', new URL(url).host);
  return [...text.matchAll(/```(\w+)\r?\n([^]*?)```/g)]
    .filter(([, name]) => name === language)
    .map(([, , code]) => code);
}

/** A folder as a student has it, with both bots saved and the package installed. */
function studentsFolder(url) {
  const cwd = dirname(tempPath());
  writeFileSync(join(cwd, 'bot.mjs'), codeIn('bots.md', 'js', url)[0]);
  writeFileSync(join(cwd, 'bot.py'), codeIn('bots.md', 'python', url)[0]);
  unpackClient(cwd);
  return { cwd, env: { no_proxy: '127.0.0.1' } };
}

describe.each([
  ['JavaScript', process.execPath, 'bot.mjs', true],
  ['Python', 'python3', 'bot.py', hasPython],
])('the bot in %s', (_, program, file, canRun) => {
  test.runIf(canRun)('accepts challenges, and plays them to the end', async () => {
    const { output } = startProgram(program, [file, 'Student'], studentsFolder());
    await expect.poll(() => output.stdout + output.stderr).toMatch(/\n/);
    const [bot, rival] = [{ id: output.stdout.match(/^id: (\w+)/)[1] }, await newRival(api)];
    const game = await rival.playOut(await rival.challenge(bot, { origin: 0 }));
    expect(game.outcome.reason).toMatch(/line|boardFull/);

    let swap2 = await rival.turnIn(await rival.challenge(bot, { variant: 'renju', openingRule: 'swap2' }));
    for (let stone = 0; stone < 3; stone++) swap2 = await rival.move(swap2);
    expect(await rival.turnIn(swap2)).toMatchObject({ taken: ['white'], moves: { length: 4 } });
    expect(output.stderr).toBe('');
  });

  test.runIf(canRun)('takes up its game when it is started again with its token', async () => {
    const { cwd, env } = studentsFolder();
    const first = startProgram(program, [file, 'Student'], { cwd, env });
    await expect.poll(() => first.output.stdout).toMatch(/token: \w+\s/);
    const [, id, token] = first.output.stdout.match(/^id: (\w+)\s+token: (\w+)/);
    const rival = await newRival(api);
    const game = await rival.turnIn(await rival.challenge({ id }));
    first.child.kill();
    await first.ended;

    await rival.move(game);
    startProgram(program, [file, 'Student'], { cwd, env: { ...env, INAROW_TOKEN: token } });
    expect((await rival.turnIn(game)).moves).toHaveLength(2);
  });

  test.runIf(canRun)('says once why its move is refused', async () => {
    const folder = studentsFolder();
    const path = join(folder.cwd, file);
    writeFileSync(path, readFileSync(path, 'utf8').replace(/(?<=, )choose\(game\)/, '{"row": 99, "col": 1}'));
    const { output } = startProgram(program, [file, 'Student'], folder);
    await expect.poll(() => output.stdout).toMatch(/token: \w+\s/);
    const rival = await newRival(api);
    await rival.move(await rival.turnIn(await rival.challenge({ id: output.stdout.match(/^id: (\w+)/)[1] })));
    await expect.poll(() => output.stderr).toMatch(/^[^\n]*row 99, col 1 is off the board[^\n]*\n$/);
  });

  test.runIf(canRun)(
    'enters once if started twice, and ends with a tournament that ended while it was away',
    async () => {
      const [database, port] = [tempPath(), await freePort()];
      const first = await startApi({ database, port });
      const cup = await openTournament(first, []);
      const folder = studentsFolder(first.url);
      const bots = [1, 2].map(() => startProgram(program, [file, 'Student', cup.id], folder));
      await expect.poll(() => first.streams.count).toBe(2);
      expect((await cup.read()).standings).toHaveLength(1);
      await first.stop();

      const elsewhere = await startApi({ database });
      await elsewhere.delete(cup.path, cup.organiser);
      await elsewhere.stop();
      await startApi({ database, port });
      expect(await Promise.all(bots.map(({ ended }) => ended))).toMatchObject([{ status: 0 }, { status: 0 }]);
    },
  );
});

test.runIf(hasPython && hasShell)("the class's tournament runs from creation to standings", async () => {
  const [create, students, start, read, save] = codeIn('bots.md', 'sh');
  const { cwd, env } = studentsFolder();
  const shell = (script, more) => startProgram('bash', ['-ec', script], { cwd, env: { ...env, ...more } }).ended;
  const [id, prefix, auth] = (await shell(`${create} echo $api; echo $auth`)).stdout.trim().split('\n');
  const asTeacher = async (script) => JSON.parse((await shell(script, { id, api: prefix, auth })).stdout);

  // With exec, ending the test ends the bots themselves.
  const commands = students.trim().replace('inarow', '"$NODE" "$INAROW"').split('\n');
  const bots = commands.map((command) => shell(`exec ${command}`, { id, NODE: process.execPath, INAROW }));
  await expect.poll(async () => (await asTeacher(read)).standings, { interval: 300 }).toHaveLength(3);
  await asTeacher(start);
  expect(await Promise.all(bots)).toMatchObject(Array(3).fill({ status: 0, stderr: '' }));

  const { state, standings } = await asTeacher(read);
  expect([state, standings[0].player.name]).toEqual(['finished', 'Yardstick']);
  const { items } = (await api.get(`/v1/tournaments/${id}/games`)).body;
  expect(items.map(({ outcome }) => outcome.reason)).toEqual(Array(6).fill(expect.stringMatching(/line|boardFull/)));

  expect(await shell(save, { id, api: prefix })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, 'results.csv'), 'utf8').trim().split('\r\n')).toHaveLength(7);
  expect(readFileSync(join(cwd, 'games.sgf'), 'utf8').match(/^\(;FF\[4]/gm)).toHaveLength(6);
});

test("the chat bot finds each user's game in each channel again after a restart", async () => {
  const { cwd } = studentsFolder();
  writeFileSync(join(cwd, 'chat.mjs'), codeIn('bots.md', 'js')[1]);
  async function chat(...lines) {
    const { child, ended } = startProgram(process.execPath, ['chat.mjs'], { cwd, env: { BOT_SECRET: 'a secret' } });
    child.stdin.end(lines.join('\n'));
    return (await ended).stdout.trim().split('\n');
  }
  const moves = ['one general 2 2', 'one games 2 2', 'two general 2 2'];
  const pictures = (await chat(...moves)).map((line) => line.replace('Your move. ', ''));
  expect(pictures).toEqual(Array(3).fill(expect.stringMatching(/^[^?]*\/v1\/board\.png\?.*moves=b2[a-c]\d&/)));
  expect((await fetch(pictures[0])).headers.get('Content-Type')).toBe('image/png');
  expect(await chat(...moves)).toEqual(Array(3).fill(expect.stringMatching(/taken|holds|occupied/)));
});

test('every flag of the bot is described', async () => {
  const flags = (await inarow(['bot', '--help'])).stdout.match(/(?<=^ {2})--[\w-]+|INAROW_\w+/gm);
  const page = readFileSync(join(ROOT, 'docs/bots.md'), 'utf8');
  expect(flags.filter((flag) => !page.includes(`\`${flag}\``))).toEqual([]);
});

test.runIf(hasShell)('a record is imported and exported as its page shows', async () => {
  const { ended } = startProgram('bash', ['-ec', codeIn('records.md', 'sh')[0]], { env: { no_proxy: '127.0.0.1' } });
  expect((await ended).stdout).toMatch(/^\(;FF\[4]GM\[4].*\s;B\[hh];W\[ii];B\[gg]\)\s$/);
});
