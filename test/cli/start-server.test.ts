import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../src/cli/start-server.js';
import { serve, startProgram } from '../support/command.js';
import { ROOT, tempPath } from '../support/files.js';

const QUIET = { port: 0, database: ':memory:', logLevel: 'silent' };

test.each([
  [{ port: 70_000 }, 'port is invalid. It must be a whole number from 0 to 65535.'],
  [{ rateLimit: 1.5 }, 'rateLimit is invalid'],
  [{ corsOrigins: ['https://a.example/path'] }, 'corsOrigins is invalid'],
  [{ logLevel: 'loud' }, 'trace, debug'],
  [{ signupKey: ' ' }, 'must not be empty'],
  [{ signupKey: false }, 'cannot be of type boolean'],
  [{ ratelimit: 0 }, 'ratelimit is not an option'],
  [{ static: 'no such folder' }, 'There is no folder'],
])('%j is refused', async (options, reason) => {
  await expect(startServer({ ...QUIET, ...options })).rejects.toThrow(reason);
});

describe('a static folder', () => {
  function site() {
    const folder = join(dirname(tempPath()), 'site');
    mkdirSync(join(folder, '.git'), { recursive: true });
    for (const file of ['index.html', 'style.css', '.env', '.git/config'])
      writeFileSync(join(folder, file), `my ${file}`);
    return folder;
  }

  test('replaces the page and its policy, hides dotfiles, and leaves the API and its docs', async () => {
    const { url, close } = await startServer({ ...QUIET, static: site() });
    onTestFinished(close);
    const page = await fetch(`${url}/`);
    expect([await page.text(), page.headers.get('Content-Security-Policy')]).toEqual(['my index.html', null]);
    expect(await (await fetch(`${url}/style.css`)).text()).toBe('my style.css');
    const statuses = (paths) => Promise.all(paths.map(async (path) => (await fetch(url + path)).status));
    expect(await statuses(['/.env', '/.git/config', '/%2Eenv', '/page.js', '/docs/..%2Fpage.js'])).toEqual(
      Array(5).fill(404),
    );
    expect(await statuses(['/v1/variants', '/docs/page.js', '/client.js', '/client.tgz'])).toEqual(Array(4).fill(200));
    expect((await fetch(`${url}/docs/`)).headers.get('Content-Security-Policy')).toContain("default-src 'none'");
  });

  test('may not hold the database, even by a link', async () => {
    const folder = site();
    const link = join(dirname(folder), 'link');
    symlinkSync(folder, link, 'junction');
    for (const database of [join(folder, 'games.db'), join(link, 'games.db'), join(folder, '.git', 'games.db')]) {
      await expect(startServer({ ...QUIET, database, static: folder })).rejects.toThrow('anyone could download it');
      expect(existsSync(database)).toBe(false);
    }
    await (await startServer({ ...QUIET, database: `${folder}.db`, static: folder })).close();
  });

  test('is taken from its variable', async () => {
    const { url } = await serve(['--database', ':memory:'], { env: { INAROW_STATIC: site() } });
    expect(await (await fetch(url)).text()).toBe('my index.html');
  });
});

test.skipIf(process.platform === 'win32')('SIGTERM to npm start alone stops the server gracefully', async () => {
  const args = ['start', '--ignore-scripts', '--', '--port', '0', '--database', ':memory:'];
  const { child, output, ended } = startProgram('npm', args, { cwd: ROOT });
  await expect.poll(() => output.stdout).toContain('Inarow is at');
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining('"stopping"') });
});

/** Options that make Node run `code` before the program. */
const before = (code) => ({ env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` } });

test('without sharp, a PNG is refused with the cause', async () => {
  const hook = "export const resolve = (name, context, next) => next(name === 'sharp' ? 'missing' : name, context);";
  const api = await serve(
    ['--database', ':memory:'],
    before(
      `import { register } from 'node:module'; register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});`,
    ),
  );
  expect((await api.get('/v1/board.png')).body).toMatchObject({
    code: 'not-available',
    detail: expect.stringContaining('sharp'),
  });
});
