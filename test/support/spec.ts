import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';
import { asOpenApi31 } from '../../src/http/openapi.js';

export function readJson(path) {
  return JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'));
}

export const spec = readJson('openapi.json');

/** An operation's answer for a status, which may be one that operations share. */
export function declaredAnswer(document, operation, status) {
  const answer = operation.responses[status];
  return answer?.$ref ? document.components.responses[answer.$ref.split('/').at(-1)] : answer;
}

/** The error codes that an answer declares: as examples up to release 0.2.0, and in its description since. */
export function codesIn({ description = '', content }) {
  const examples = content?.['application/problem+json']?.examples;
  return examples ? Object.keys(examples) : (description.match(/(?<=^- `)[\w-]+/gm) ?? []);
}

/** The spec's path that a URL belongs to. */
export function pathOf(document, url) {
  const paths = Object.keys(document.paths).sort((a, b) => Number(a.includes('{')) - Number(b.includes('{')));
  return paths.find((path) => new RegExp(`^${path.replace(/\{\w+}/g, '[^/]+')}$`).test(url.split('?')[0]));
}

/** Returns a function that fails unless an answer is one that `document`, read as 3.1, declares for its request. */
export function answerChecker(document, { refuseUndeclaredFields }) {
  const close = (_name, value) =>
    value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value;
  const components = JSON.parse(
    JSON.stringify(asOpenApi31(document).components),
    refuseUndeclaredFields ? close : undefined,
  );
  const ajv = addFormats(new Ajv2020({ strict: false, allErrors: true }));
  const validators = new Map();
  const outsideTheSpec = {
    content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
  };

  return (method, url, response) => {
    const path = pathOf(document, url);
    const operation = document.paths[path]?.[method];
    if (!operation && response.status < 400) return;
    const declared = operation ? declaredAnswer(document, operation, response.status) : outsideTheSpec;
    expect(declared, `${method} ${path} declares no ${response.status}: ${response.text}`).toBeDefined();
    for (const header of Object.keys(declared.headers ?? {})) {
      if (header !== 'Retry-After' || response.status !== 409)
        expect(response.headers).toHaveProperty(header.toLowerCase());
    }
    if (!declared.content) return expect(response.text ?? '').toBe('');

    expect(Object.keys(declared.content)).toContain(response.type);
    const { schema } = declared.content[response.type];
    if (!response.type.endsWith('json')) return;
    if (!validators.has(schema.$ref)) validators.set(schema.$ref, ajv.compile({ ...schema, components }));
    const validate = validators.get(schema.$ref);
    expect(validate(response.body), ajv.errorsText(validate.errors)).toBe(true);
    if (response.status >= 400) expect(response.body.status).toBe(response.status);
    if (response.status >= 400 && operation) expect(codesIn(declared)).toContain(response.body.code);
  };
}
