import { expect, test } from 'vitest';
import { bodyOf, codeOf } from '../support/api.js';
import { inarow, serve, startInarow } from '../support/command.js';

const KEY = 'open sesame';

test('bot and play sign up on a server that has a key, and say so if they lack it', async () => {
  const server = await serve(['--database', ':memory:'], { env: { INAROW_SIGNUP_KEY: KEY } });
  expect(codeOf(await server.post('/v1/players', { name: 'Stranger' }))).toBe('forbidden');
  const signUp = (command, ...flags) => [command, '--url', server.url, '--name', 'Newcomer', ...flags];
  for (const command of ['bot', 'play'])
    expect(await inarow(signUp(command))).toMatchObject({ status: 1, stderr: expect.stringContaining('--signup-key') });

  const bot = startInarow(signUp('bot'), { env: { INAROW_SIGNUP_KEY: KEY } });
  await expect.poll(() => bot.output.stdout).toContain('token: ');

  const host = bodyOf(await server.post('/v1/players', { name: 'Host', signupKey: KEY }), 201);
  const game = await server.create({ opponent: 'online', first: '#' }, host);
  const { stdout } = await inarow(signUp('play', '--signup-key', KEY, '--game', game.id), { input: 'resign\n' });
  const [token] = stdout.match(/inarow_\w+/);
  expect((await server.get('/v1/me/games', { token })).body.items).toMatchObject([{ id: game.id, status: '*' }]);
  expect(JSON.stringify(server.output)).not.toContain(KEY);
});

test('a mistyped flag does not print the key', async () => {
  const { status, stderr } = await inarow(['serve', `--sign-up-key=${KEY}`]);
  expect([status, stderr.includes('--sign-up-key'), stderr.includes('sesame')]).toEqual([1, true, false]);
});
