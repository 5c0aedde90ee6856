import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';
import { startProgram } from '../support/command.js';
import { ROOT } from '../support/files.js';

const api = useApi();

/** A file of the docs, aimed at this test's server. */
const read = (file) => readFileSync(join(ROOT, 'docs', file), 'utf8').replaceAll('http://127.0.0.1:3000', api.url);

test.runIf(spawnSync('python3', ['--version']).status === 0)('the game in Python is played to its end', async () => {
  const [, code] = read('front-ends.md').match(/```python\r?\n([^]*?)```/);
  const { ended } = startProgram('python3', ['-c', code], { env: { no_proxy: '127.0.0.1' } });
  expect(await ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/^([*#.]{3}\s+){3}Result: [*#Q]\s+$/) });
});
