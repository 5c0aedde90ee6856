import { dirname } from 'node:path';
import { expect } from 'vitest';
import { startProgram } from '../support/command.js';
import { tempPath } from '../support/files.js';
import { configureNginx } from '../support/nginx.js';
import { findProgram } from './browser.js';

/** A real nginx, set up as docs/hosting.md says, in front of the server at `target`. Gives the page's address. */
export async function startNginx(target) {
  const { port, args } = await configureNginx(new URL(target).host, dirname(tempPath()));
  const nginx = startProgram(findProgram('nginx'), args);
  const url = `http://127.0.0.1:${port}/inarow/`;
  const status = () =>
    fetch(url).then(
      ({ status }) => status,
      () => nginx.output.stderr,
    );
  await expect.poll(status).toBe(200);
  return url;
}
