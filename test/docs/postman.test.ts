import { promisify } from 'node:util';
import newman from 'newman';
import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';
import { pathOf, readJson, spec } from '../support/spec.js';

const api = useApi();
const collection = readJson('docs/inarow.postman_collection.json');

const isStream = ({ request }) => request.url.endsWith('/events');

test.each(collection.item)('newman runs the folder $name by itself, all but its streams', async ({ name, item }) => {
  const envVar = [{ key: 'baseUrl', value: api.url }];
  const { run } = await promisify(newman.run)({ collection, folder: name, envVar });
  expect(run.failures.map(({ source, error }) => `${source.name}: ${error.message}`)).toEqual([]);
  const sent = new Set(run.executions.map((execution) => execution.item.name));
  expect([...sent]).toEqual(item.filter((each) => !isStream(each)).map((each) => each.name));
  expect(run.stats.assertions.total).toBeGreaterThanOrEqual(sent.size);
});

test('the collection has every call of the spec, and no other', () => {
  const inCollection = collection.item
    .flatMap(({ item }) => item)
    .map(({ request: { method, url } }) => `${method} ${pathOf(spec, url.replace('{{baseUrl}}', ''))}`);
  const inSpec = Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(new Set(inCollection)).toEqual(new Set(inSpec));
});

test('the server serves the collection', async () => {
  expect((await api.get('/postman.json')).body).toEqual(collection);
});
