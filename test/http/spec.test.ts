import { expect, test } from 'vitest';
import { PROBLEMS } from '../../src/http/problems.js';
import { useApi } from '../support/api.js';
import { spec } from '../support/spec.js';

const api = useApi();
const operations = Object.entries(spec.paths).flatMap(([path, methods]) =>
  Object.values(methods).map((operation) => ({ path, ...operation })),
);

test('the server serves the committed spec, and Swagger UI around it', async () => {
  expect((await api.get('/openapi.json')).body).toEqual(spec);
  const { text } = await api.get('/docs/');
  const files = [...text.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, link]) => new URL(link, `${api.url}/docs/`));
  expect(files.length).toBeGreaterThan(3);
  for (const file of files) expect([file.origin, (await fetch(file)).status]).toEqual([api.url, 200]);
});

test.each(
  operations.flatMap(({ path, requestBody }) =>
    Object.values(requestBody?.content ?? {}).flatMap(({ examples }) =>
      Object.entries(examples).map(([name, { value }]) => [name, path, value]),
    ),
  ),
)('the example "%s" of %s succeeds as it stands', async (_, path, body) => {
  const { id } = await api.create();
  expect((await api.post(path.replace('{id}', id), body)).status).toBeLessThan(300);
});

test('every error is declared on a call that can give it', () => {
  const declared = operations.flatMap(({ responses }) =>
    Object.values(responses).flatMap(({ content }) =>
      Object.keys(content?.['application/problem+json']?.examples ?? {}),
    ),
  );
  expect(Object.keys(PROBLEMS).filter((code) => !declared.includes(code))).toEqual([
    'route-not-found',
    'method-not-allowed',
  ]);
});

test('only requests are closed to new fields, and every field of a game is always there', () => {
  const { schemas } = spec.components;
  for (const [name, schema] of Object.entries(schemas)) {
    expect(JSON.stringify(schema).includes('"additionalProperties":false'), name).toBe(name.endsWith('Request'));
  }
  expect(schemas.Game.required.toSorted()).toEqual(Object.keys(schemas.Game.properties).sort());
  expect(schemas.Game.properties.status).toEqual({ $ref: '#/components/schemas/Status' });
  expect(schemas.Status.enum).toEqual(['*', '#', 'Q', 'C']);
});
