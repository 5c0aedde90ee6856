import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';

const api = useApi();

test('the page and all that it loads are under 60 KB gzipped', async () => {
  const read = async (path) => {
    const response = await fetch(`${api.url}/${path}`);
    expect(response.status).toBe(200);
    return response.text();
  };
  const html = await read('');
  const paths = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
  expect(paths).toEqual(['icon.svg', 'style.css', 'page.js']);

  const [icon, style, script] = await Promise.all(paths.map(read));
  // Nothing more is loaded from within these.
  expect(style.match(/@import|url\(/)).toBeNull();
  expect(script.match(/(?<!\/)\bimport\s*[("{]/)).toBeNull();
  const size = [html, icon, style, script].reduce((sum, text) => sum + gzipSync(text).length, 0);
  expect(size).toBeLessThan(60_000);
});
