import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { extract } from 'tar';
import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';
import { startProgram } from '../support/command.js';
import { ROOT, tempPath, unpackClient } from '../support/files.js';

const api = useApi();
const node = (args, cwd, env) => startProgram(process.execPath, args, { cwd, env }).ended;

test('/client.tgz installs alone and offline, has strict types, and plays in Node and as a bundle', async () => {
  const cwd = dirname(tempPath());
  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  writeFileSync(join(cwd, 'client.tgz'), Buffer.from(await (await fetch(`${api.url}/client.tgz`)).arrayBuffer()));
  execSync('npm install --offline --no-audit --prefix . --cache cache ./client.tgz', { cwd, stdio: 'pipe' });
  expect(readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['inarow-client']);

  writeFileSync(
    join(cwd, 'play.ts'),
    `import { createClient, type Game } from 'inarow-client';
    const client = createClient({ baseUrl: '${api.url}' });
    // @ts-expect-error There is no such level.
    const mistyped = () => client.createGame({ level: 'godlike' });
    client.createGame({ rules: null }).then(({ id }) => client.move(id, { row: 2, col: 2 })).then((game: Game) => console.log(game.board[1][1]));`,
  );
  const flags = '--strict --module nodenext --target es2022 --lib es2022,dom play.ts'.split(' ');
  expect(await node([join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags], cwd)).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(await node(['play.js'], cwd)).toMatchObject({ status: 0, stdout: '*\n' });

  const { outputFiles } = await build({
    entryPoints: [join(cwd, 'play.ts')],
    bundle: true,
    platform: 'browser',
    write: false,
  });
  const printed = new Promise((log) => {
    runInNewContext(outputFiles[0].text, {
      fetch,
      Request,
      Response,
      Headers,
      FormData,
      URL,
      URLSearchParams,
      console: { log },
    });
  });
  expect(await printed).toBe('*');
});

/** A project with the packed `inarow`, whose dependencies are this checkout's. */
function projectWithInarow() {
  const cwd = dirname(tempPath());
  execSync(`npm pack --ignore-scripts --silent --pack-destination "${cwd}"`, { cwd: ROOT, stdio: 'pipe' });
  const folder = join(cwd, 'node_modules', 'inarow');
  mkdirSync(folder, { recursive: true });
  extract({
    file: join(
      cwd,
      readdirSync(cwd).find((name) => name.endsWith('.tgz')),
    ),
    cwd: folder,
    strip: 1,
    sync: true,
  });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  unpackClient(cwd);
  return cwd;
}

test('the packed startServer runs two servers in a process that then ends, and the guide’s test passes', async () => {
  const cwd = projectWithInarow();
  writeFileSync(
    join(cwd, 'two.mjs'),
    `import { startServer } from 'inarow';
    import { createClient } from 'inarow-client';
    const options = { port: 0, database: ':memory:', logLevel: 'warn', metrics: true };
    const servers = await Promise.all([startServer(options), startServer(options)]);
    const [one, two] = servers.map(({ url }) => createClient({ baseUrl: url }));
    const { id } = await one.createGame({ level: 'expert' });
    await one.move(id, { row: 1, col: 1 });
    await one.createPlayer('No key');
    await fetch(one.boardPngUrl(id));
    console.log(await two.getGame(id).catch(({ code }) => code), process.listenerCount('SIGTERM'));
    await Promise.all([...servers, servers[0]].map(({ close }) => close()));`,
  );
  const env = { INAROW_SIGNUP_KEY: 'ignored', PORT: 'ignored' };
  expect(await node(['two.mjs'], cwd, env)).toEqual({ status: 0, stdout: 'game-not-found 0\n', stderr: '' });

  const guide = readFileSync(join(ROOT, 'docs/front-ends.md'), 'utf8');
  for (const [, code, file] of guide.matchAll(/```js\r?\n(\/\/ (\S+)[^]*?)```/g)) writeFileSync(join(cwd, file), code);
  expect(await node(['--test', 'game.test.mjs'], cwd)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('pass 1'),
  });
});
