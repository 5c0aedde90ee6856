import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from './free-port.js';

/** Sets nginx up in `folder` as docs/hosting.md says, in front of `upstream`. Returns its port and its arguments. */
export async function configureNginx(upstream, folder) {
  const port = await freePort();
  const manual = readFileSync(new URL('../../docs/hosting.md', import.meta.url), 'utf8');
  const [, advised] = manual.match(/```nginx\n(.*?)```/s);
  const site = advised.replace('127.0.0.1:3000', upstream).replace(/listen .*;/, `listen 127.0.0.1:${port};`);
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${folder};`);
  const http = ['access_log off;', ...spools, site].join('\n');
  const file = join(folder, 'nginx.conf');
  writeFileSync(
    file,
    `daemon off; master_process off; pid nginx.pid; events { worker_connections 768; } http { ${http} }`,
  );
  return { port, args: ['-p', folder, '-c', file, '-e', 'stderr'] };
}
