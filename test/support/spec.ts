import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';
import { asOpenApi31 } from '../../src/http/openapi.js';

export function readJson(path) {
  return JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'));
}

export const spec = readJson('openapi.json');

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
  const paths = Object.keys(document.paths).sort((a, b) => Number(a.includes('{')) - Number(b.includes('{')));
  const outsideTheSpec = {
    content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
  };

  return (method, url, response) => {
    const path = paths.find((each) => new RegExp(`^${each.replace(/\{\w+}/g, '[^/]+')}$`).test(url.split('?')[0]));
    const operation = document.paths[path]?.[method];
    if (!operation && response.status < 400) return;
    const declared = operation ? operation.responses[response.status] : outsideTheSpec;
    expect(declared, `${method} ${path} declares no ${response.status}: ${response.text}`).toBeDefined();
    for (const header of Object.keys(declared.headers ?? {})) {
      if (header !== 'Retry-After' || response.status !== 409)
        expect(response.headers).toHaveProperty(header.toLowerCase());
    }
    if (!declared.content) return expect(response.text ?? '').toBe('');

    expect(Object.keys(declared.content)).toContain(response.type);
    const { schema, examples } = declared.content[response.type];
    if (!response.type.endsWith('json')) return;
    if (!validators.has(schema.$ref)) validators.set(schema.$ref, ajv.compile({ ...schema, components }));
    const validate = validators.get(schema.$ref);
    expect(validate(response.body), ajv.errorsText(validate.errors)).toBe(true);
    if (response.status >= 400) expect(response.body.status).toBe(response.status);
    if (response.status >= 400 && examples) expect(Object.keys(examples)).toContain(response.body.code);
  };
}
