import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PROBLEMS } from '../../src/http/problems.js';
import { inarow } from '../support/command.js';
import { ROOT } from '../support/files.js';

const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`)];

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const missingFrom = (page, names) => names.filter((name) => !read(page).includes(`\`${name}\``));

test('every error code is listed', () => {
  expect(missingFrom('docs/api.md', Object.keys(PROBLEMS))).toEqual([]);
});

test.each([
  ['serve', 'docs/hosting.md'],
  ['play', 'docs/front-ends.md'],
])('every flag and variable of %s is in %s', async (command, page) => {
  const { stdout } = await inarow([command, '--help']);
  expect(missingFrom(page, stdout.match(/(?<=^ {2})--[\w-]+|INAROW_\w+/gm))).toEqual([]);
});

test('every link to a file leads to one', () => {
  const targets = PAGES.filter((page) => page.endsWith('.md')).flatMap((page) =>
    (read(page).match(/(?<=\]\()(?!http)[^)#]+/g) ?? []).map((link) => join(dirname(page), link)),
  );
  expect(targets).toContain(join('docs', 'rules.md'));
  expect(targets.filter((target) => !existsSync(join(ROOT, target)))).toEqual([]);
});

test('every link to a heading leads to one', () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const pages = PAGES.filter((page) => page.endsWith('.md'));
  const anchors = pages.flatMap((page) =>
    read(page)
      .match(/(?<=^#+ ).*/gm)
      .map((heading) => `${join(page)}#${anchorOf(heading)}`),
  );
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)(#[^)]+)\)/g)].map(
      ([, file, anchor]) => (file ? join(dirname(page), file) : join(page)) + anchor,
    ),
  );
  expect(targets).toContain(`${join('docs', 'online.md')}#clocks`);
  expect(targets.filter((target) => !anchors.includes(target))).toEqual([]);
});
