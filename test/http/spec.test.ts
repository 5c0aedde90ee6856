import { statSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { PROBLEMS } from '../../src/http/problems.js';
import { useApi } from '../support/api.js';
import { codesIn, declaredAnswer, spec } from '../support/spec.js';

const api = useApi();
const operations = Object.entries(spec.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

test('the spec is at most 290 KB', () => {
  expect(statSync('openapi.json').size).toBeLessThanOrEqual(290_000);
});

test('the server serves the committed spec, and Swagger UI around it', async () => {
  expect((await api.get('/openapi.json')).body).toEqual(spec);
  const { text } = await api.get('/docs/');
  const files = [...text.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, link]) => new URL(link, `${api.url}/docs/`));
  expect(files.length).toBeGreaterThan(3);
  for (const file of files) expect([file.origin, (await fetch(file)).status]).toEqual([api.url, 200]);
});

test.each(
  operations.flatMap(({ path, method, requestBody }) =>
    Object.values(requestBody?.content ?? {}).flatMap(({ examples }) =>
      Object.entries(examples).map(([name, { value }]) => [name, path, method, value]),
    ),
  ),
)('the example "%s" of %s succeeds as it stands', async (_, path, method, body) => {
  const player = await api.player();
  const variant = body.col && !body.row ? 'connect4' : 'classic';
  const isChoice = path.endsWith('/choice');
  const { id } = await api.create(
    isChoice ? { variant: 'standard', openingRule: 'swap2', first: '#' } : { variant },
    player,
  );
  expect((await api[method](path.replace('{id}', id), body, player)).status).toBeLessThan(300);
});

test('every error is declared on a call that can give it', () => {
  const declared = operations.flatMap((operation) =>
    Object.keys(operation.responses).flatMap((status) => codesIn(declaredAnswer(spec, operation, status))),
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

test('a nullable field keeps its named type, and a row has one size everywhere', () => {
  const { schemas } = spec.components;
  const fields = Object.values(schemas).flatMap(({ properties = {} }) => Object.entries(properties));
  expect(fields.filter(([, { properties, enum: values }]) => properties ?? values?.includes(null))).toEqual([]);
  const nameOf = (field) => schemas.Game.properties[field].allOf[0].$ref.split('/').at(-1);
  expect(['turn', 'host', 'reply', 'outcome'].map(nameOf)).toEqual(['Mark', 'Seat', 'Move', 'Outcome']);
  const formats = fields.filter(([name]) => name === 'row' || name === 'col').map(([, { format }]) => format);
  expect(new Set(formats)).toEqual(new Set(['int32']));
});

/** The errors that a strict validator finds in a value, by a schema of the served 3.1 spec. */
async function strictValidator() {
  const { body: document, text } = await api.get('/openapi-3.1.json');
  expect([document.openapi, text.includes('"nullable"')]).toEqual(['3.1.0', false]);
  const ajv = addFormats(new Ajv2020({ strict: false })).addSchema({ components: document.components }, 'spec');
  return ({ $ref }, value) => (ajv.validate(`spec${$ref}`, value) ? [] : ajv.errors);
}

test('every example in JSON fits its schema in the 3.1 spec, which still refuses a wrong value', async () => {
  const errorsIn = await strictValidator();
  for (const { operationId, requestBody, responses } of operations) {
    const contents = [requestBody, ...Object.values(responses)].flatMap((each) => Object.entries(each?.content ?? {}));
    for (const [type, { schema, example, examples = { example: { value: example } } }] of contents) {
      if (type !== 'application/json') continue;
      for (const each of Object.values(examples))
        expect(errorsIn(schema, each.value), `${operationId} ${schema.$ref}`).toEqual([]);
    }
  }
  const game = await api.create();
  const schema = { $ref: '#/components/schemas/Game' };
  expect(errorsIn(schema, { ...game, turn: null })).toEqual([]);
  for (const wrong of [{ turn: 'Q' }, { first: null }, { host: {} }])
    expect(errorsIn(schema, { ...game, ...wrong })).not.toEqual([]);
});

test("the data of a stream's events fits the stream's schema", async () => {
  const errorsIn = await strictValidator();
  const { schema } = spec.paths['/v1/games/{id}/events'].get.responses[200].content['text/event-stream'];
  const { id } = await api.create();
  const stream = await fetch(`${api.url}/v1/games/${id}/events`);
  await api.delete(`/v1/games/${id}`);
  const data = (await stream.text()).match(/(?<=^data: ).*/gm).map((json) => JSON.parse(json));
  expect(data.map((each) => errorsIn(schema, each))).toEqual([[], []]);
  expect(errorsIn({ $ref: '#/components/schemas/Game' }, data[0])).toEqual([]);
  expect(errorsIn(schema, { now: 'noon' })).not.toEqual([]);
});

test("the data of a player's events fits their stream's schema, a deleted tournament included", async () => {
  const errorsIn = await strictValidator();
  const player = await api.player();
  const { id } = (await api.post('/v1/tournaments', { name: 'Cup', moveSeconds: 60 }, player)).body;
  const stream = await fetch(`${api.url}/v1/me/events`, { headers: { Authorization: `Bearer ${player.token}` } });
  let text = '';
  for await (const chunk of stream.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (chunk.includes('event: ready')) await api.delete(`/v1/tournaments/${id}`, player);
    if (text.includes('"deleted"')) break;
  }
  const events = [...text.matchAll(/^event: (.*)\n(?:id: .*\n)?data: (.*)/gm)];
  const SCHEMA_OF = { tournament: 'TournamentEvent', ready: 'ReadyEvent' };
  const errors = events.map(([, name, json]) =>
    errorsIn({ $ref: `#/components/schemas/${SCHEMA_OF[name]}` }, JSON.parse(json)),
  );
  expect(errors).toEqual([[], [], []]);
});

test('/problems/ lists every error, as text for curl and as links for a browser', async () => {
  expect((await api.get('/problems')).headers.location).toBe('./problems/');
  const text = await api.get('/problems/');
  const html = await api.get('/problems/', { headers: { Accept: 'text/html,*/*;q=0.8' } });
  expect([text.type, html.type]).toEqual(['text/plain', 'text/html']);
  for (const [code, { status, explanation }] of Object.entries(PROBLEMS)) {
    expect(text.text).toContain(`${status} ${code}: ${explanation}\n`);
    expect(html.text).toContain(`href="${code}"`);
  }
});

test('the introduction names only calls and examples that there are', () => {
  const BUTTONS = ['Use this game in the other calls', 'Execute', 'Authorize', 'Logout'];
  const text = spec.info.description.replace(/\s+/g, ' ');
  const named = (pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
  const examples = operations.flatMap(({ requestBody }) =>
    Object.values(requestBody?.content ?? {}).flatMap((media) => Object.keys(media.examples)),
  );
  const summaries = operations.map(({ summary }) => summary);
  expect(named(/\*\*(.+?)\*\*/g).filter((name) => ![...summaries, ...BUTTONS].includes(name))).toEqual([]);
  expect(named(/example _(.+?)_/g).filter((name) => !examples.includes(name))).toEqual([]);
});

test.each(['/v1/variants', '/v1/games/nope', '/openapi.json', '/openapi-3.1.json'])(
  'the JSON at %s ends with one newline',
  async (path) => expect((await api.get(path)).text).toMatch(/\}\n$/),
);

test('no example holds a token that could be chosen as it stands', async () => {
  const tokens = JSON.stringify(spec).match(/(?<="token":")[^"]+/g);
  expect(tokens.length).toBeGreaterThan(0);
  for (const token of tokens) expect((await api.post('/v1/players', { name: 'Reader', token })).status).toBe(422);
});
