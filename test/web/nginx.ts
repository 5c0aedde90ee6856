import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { startProgram } from '../support/command.js';
import { ROOT, tempPath } from '../support/files.js';
import { findProgram } from './browser.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real nginx, set up as docs/hosting.md says, in front of the server at `target`. Gives the page's address. */
export async function startNginx(target) {
  const port = await freePort();
  const [, advised] = readFileSync(join(ROOT, 'docs/hosting.md'), 'utf8').match(/```nginx\n(.*?)```/s);
  const site = advised
    .replace('127.0.0.1:3000', new URL(target).host)
    .replace(/listen .*;/, `listen 127.0.0.1:${port};`);
  const file = tempPath('nginx.conf');
  const folder = dirname(file);
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${folder};`);
  const http = ['access_log off;', ...spools, site].join('\n');
  writeFileSync(file, `daemon off; master_process off; pid nginx.pid; events {} http { ${http} }`);

  const nginx = startProgram(findProgram('nginx'), ['-p', folder, '-c', file, '-e', 'stderr']);
  const url = `http://127.0.0.1:${port}/inarow/`;
  const status = () =>
    fetch(url).then(
      ({ status }) => status,
      () => nginx.output.stderr,
    );
  await expect.poll(status).toBe(200);
  return url;
}
