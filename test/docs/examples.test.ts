import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import newman from 'newman';
import { describe, expect, test } from 'vitest';
import { codeOf, useApi } from '../support/api.js';
import { startProgram } from '../support/command.js';
import { ROOT } from '../support/files.js';

const api = useApi();

/** A page, with its examples aimed at this test's server. */
function read(page) {
  return readFileSync(join(ROOT, page), 'utf8').replaceAll('127.0.0.1:3000', new URL(api.url).host);
}

function codeIn(page, language, mention = '') {
  const blocks = [...read(page).matchAll(/```(\w+)\r?\n([^]*?)```/g)];
  return blocks.filter(([, name, code]) => name === language && code.includes(mention)).map(([, , code]) => code);
}

/** A shell that stays open. It runs what it is given, and returns what that printed. */
function openTerminal() {
  const { child, output } = startProgram('bash', ['-e'], { env: { no_proxy: '127.0.0.1' } });
  return async (commands) => {
    output.stdout = '';
    child.stdin.write(`${commands}\necho DONE\n`);
    await expect.poll(() => output.stdout).toMatch(/DONE\n$/);
    return output.stdout.slice(0, -'DONE\n'.length);
  };
}

describe.runIf(spawnSync('bash', ['-c', 'curl --version']).status === 0)('in a shell', () => {
  test("the README's game is won", async () => {
    const printed = await openTerminal()(codeIn('README.md', 'sh', 'curl')[0]);
    expect(printed.match(/Status .|"status":"."/g)).toEqual(['Status C', 'Status C', 'Status *', '"status":"*"']);
    expect(printed).toContain('---|---|---');
  });

  test('the analyses come out', async () => {
    const printed = await openTerminal()(codeIn('docs/api.md', 'sh').join(''));
    expect(printed.match(/"turn":".","value":"\w+"/g)).toEqual([
      '"turn":"*","value":"win"',
      '"turn":"#","value":"unknown"',
    ]);
  });

  test('two terminals play the online game, and see the answers in the table', async () => {
    const terminals = [openTerminal(), openTerminal()];
    for (const [index, setUp] of codeIn('docs/online.md', 'sh').entries()) await terminals[index](setUp);
    const steps = [...read('docs/online.md').matchAll(/^\| ([12]) +\| `(.+?)` +\| .*?`(.+)`/gm)];
    expect(steps).toHaveLength(9);
    for (const [, terminal, command, answer] of steps) expect(await terminals[terminal - 1](command)).toContain(answer);
  });
});

test('every create body in the rules is accepted', async () => {
  const bodies = read('docs/rules.md').match(/(?<=`)\{.*\}(?=`)/g);
  const answers = await Promise.all(bodies.map((body) => api.post('/v1/games', JSON.parse(body))));
  expect(answers.map(codeOf)).toEqual(Array(13).fill(201));
});

test("the client's example runs to its end", async () => {
  const code = codeIn('docs/front-ends.md', 'js')
    .find((each) => each.includes('InarowError'))
    .replace('inarow-client', 'inarow/client');
  const { ended } = startProgram(process.execPath, ['--input-type=module', '--eval', code], { cwd: ROOT });
  expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining('cell-occupied') });
});

test('newman runs the whole Postman collection', async () => {
  const { run } = await promisify(newman.run)({ collection: JSON.parse(read('docs/inarow.postman_collection.json')) });
  expect(run.failures.map(({ source, error }) => `${source.name}: ${error.message}`)).toEqual([]);
  expect(run.stats.requests.total).toBeGreaterThanOrEqual(16);
});
