import { promisify } from 'node:util';
import converter from 'openapi-to-postmanv2';
import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';
import { spec } from '../support/spec.js';
import { openTournament } from '../support/tournaments.js';

const api = useApi();

const { output } = await promisify(converter.convertV2)(
  { type: 'json', data: structuredClone(spec) },
  { parametersResolution: 'Example' },
);
const requestsIn = (item) => item.item?.flatMap(requestsIn) ?? [item.request];
const requests = requestsIn(output[0].data);

/** The refusals that follow from the state of the game or the caller's rights, and not from the request's form. */
const FAIR_REFUSALS = ['not-available', 'nothing-to-undo', 'game-not-over'];

test('every call of the spec is converted', () => {
  expect(requests).toHaveLength(Object.values(spec.paths).flatMap(Object.keys).length);
});

test.each(requests)('$name works as Postman imports it', async ({ method, url, header = [], body, auth }) => {
  // All that a person fills in: the ids in the path, and the token.
  const player = await api.player();
  const cup = url.path[1] === 'tournaments' && (await openTournament(api, [player]));
  const caller = cup && !/join|pause/.test(url.path.at(-1)) ? cup.organiser : player;
  const id = (cup || (url.path[1] === 'players' ? player : await api.create())).id;
  const path = url.path.map((part) => ({ ':id': id, ':playerId': player.id })[part] ?? part).join('/');

  const headers = Object.fromEntries(header.map(({ key, value }) => [key, value]));
  if (auth?.type === 'bearer') headers.Authorization = `Bearer ${caller.token}`;
  const query = new URLSearchParams(url.query.map(({ key, value }) => [key, value]));
  const response = await fetch(`${api.url}/${path}?${query}`, { method, headers, body: body?.raw });
  // A stream never ends, so only a refusal is read.
  const { code, detail } = response.ok
    ? { code: 'success', detail: await response.body?.cancel() }
    : await response.json();
  expect(['success', ...FAIR_REFUSALS], detail).toContain(code);
});
