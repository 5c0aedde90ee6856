import { describe, expect, test } from 'vitest';
import { resolve } from '../src/http/openapi.js';
import { connect } from '../src/store/sqlite/connect.js';
import { copyOfRelease, expectWhole, RELEASES, specOf } from './support/releases.js';
import { codesIn, declaredAnswer, spec } from './support/spec.js';

/** How a program written against `old` could break on `current`. */
function findBreaks(old, current) {
  const breaks = [];
  const demand = (isKept, what) => isKept || !breaks.push(what);

  /** A request must accept all that it did. An answer must give all that it did, and be null no more often. */
  function compare(where, oldSchema, currentSchema, isRequest) {
    if (!demand(currentSchema, `${where} is gone`)) return;
    const [was, is] = [resolve(old, oldSchema), resolve(current, currentSchema)];
    const [narrow, wide] = isRequest ? [was, is] : [is, was];
    demand(was.type === is.type, `${where} changed type`);
    demand(!narrow.nullable || wide.nullable, `${where} changed its null`);
    for (const value of was.enum ?? []) demand(is.enum?.includes(value) ?? true, `${where} lost ${value}`);
    for (const name of wide.required ?? [])
      demand(narrow.required?.includes(name), `${where}.${name} changed whether it is required`);
    if (isRequest) {
      const isAsWide =
        !(is.minimum > (was.minimum ?? -Infinity)) &&
        ['maximum', 'maxItems'].every((limit) => !(is[limit] < (was[limit] ?? Infinity)));
      demand(isAsWide, `${where} has a narrower range`);
    }
    if (was.items) compare(`${where}[]`, was.items, is.items, isRequest);
    for (const [name, field] of Object.entries(was.properties ?? {}))
      compare(`${where}.${name}`, field, is.properties?.[name], isRequest);
  }

  function compareContent(where, was, is, isRequest) {
    for (const [type, { schema }] of Object.entries(was?.content ?? {})) {
      // A stream is text whatever its schema says, which is about the data of its events.
      if (type === 'text/event-stream') demand(is?.content?.[type], `${where} is no stream`);
      else compare(where, schema, is?.content?.[type]?.schema, isRequest);
    }
  }

  for (const name of Object.keys(old.components.schemas)) demand(name in current.components.schemas, `${name} is gone`);

  for (const [path, methods] of Object.entries(old.paths)) {
    for (const [method, was] of Object.entries(methods)) {
      const [where, is] = [`${method} ${path}`, current.paths[path]?.[method]];
      if (!demand(is?.operationId === was.operationId, `${where} is gone`)) continue;
      demand(is.security.length >= was.security.length || is.security.length === 0, `${where} needs a token`);
      const named = (operation, name) => operation.parameters.find((parameter) => parameter.name === name);
      for (const { name, schema } of was.parameters) compare(`${where} ${name}`, schema, named(is, name)?.schema, true);
      for (const { name, required } of is.parameters)
        demand(!required || named(was, name)?.required, `${where} needs ${name}`);
      compareContent(`${where} body`, was.requestBody, is.requestBody, true);
      for (const status of Object.keys(was.responses)) {
        const [wasAnswer, isAnswer] = [declaredAnswer(old, was, status), declaredAnswer(current, is, status)];
        compareContent(`${where} ${status}`, wasAnswer, isAnswer, false);
        for (const code of codesIn(wasAnswer)) demand(codesIn(isAnswer ?? {}).includes(code), `${where} lost ${code}`);
      }
    }
  }
  return breaks;
}

describe.each(RELEASES)('release %s', (release) => {
  test('has a database that opens whole', () => expectWhole(release, copyOfRelease(release)));

  test('has a database that migrates to the tables of a new one', () => {
    const tablesOf = (file) =>
      connect(file, { mustExist: false }).prepare('SELECT sql FROM sqlite_schema ORDER BY name').pluck().all();
    expect(tablesOf(copyOfRelease(release))).toEqual(tablesOf(':memory:'));
  });

  test('has a spec that this one still satisfies', () => {
    expect(findBreaks(specOf(release), spec)).toEqual([]);
  });
});

test.each([
  ['a lost route', ({ paths }) => delete paths['/v1/lobby']],
  ['a lost field', ({ components }) => delete components.schemas.Game.properties.reply],
  ['a lost error code', ({ components }) => components.schemas.ProblemCode.enum.pop()],
  ['an error that a call lost', ({ components }) => (components.responses.forbidden.description = '')],
  ['a field that may now be null', ({ components }) => (components.schemas.Game.properties.id.nullable = true)],
  [
    'a named field that may now be null',
    ({ components }) => (components.schemas.Game.properties.first = spec.components.schemas.Game.properties.turn),
  ],
  [
    'a setting that may no longer be null',
    ({ components }) => delete components.schemas.NewGameRequest.properties.level.nullable,
  ],
  ['a lost value of a nullable field', ({ components }) => components.schemas.Level.enum.pop()],
  ['a lost field of a nullable object', ({ components }) => delete components.schemas.Seat.properties.name],
  ['a lost schema name', ({ components }) => delete components.schemas.PingEvent],
  ['a lost stream', ({ paths }) => delete paths['/v1/games/{id}/events'].get.responses[200].content],
  ['a new required setting', ({ components }) => (components.schemas.NewGameRequest.required = ['variant'])],
  ['a narrower range', ({ components }) => components.schemas.RulesRequest.properties.rows.maximum--],
])('the comparison notices %s', (_, damage) => {
  const damaged = structuredClone(spec);
  damage(damaged);
  expect(findBreaks(spec, damaged)).not.toEqual([]);
});
