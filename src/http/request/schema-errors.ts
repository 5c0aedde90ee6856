import type { ErrorObject } from 'ajv';
import { fieldError, type FieldError } from '../../service/refusal.js';
import type { Schema } from '../openapi.js';

const MOST_ERRORS = 20;
const LONGEST_QUOTE = 40;
/** The fields whose values an error must not repeat. */
const SECRETS = ['token', 'signupKey'];
/** A secret can also end up within other text, as with `-d token:VALUE` or JSON that is encoded twice. */
const AFTER_SECRETS_NAME = new RegExp(`(?<=${SECRETS.join('|')})\\W.*`, 'is');

/** One error for each field at fault, saying everything that the field may be. */
export function describeErrors(errors: ErrorObject[]): FieldError[] {
  const described = errors.slice(0, 2 * MOST_ERRORS).map(describe);
  return [...new Map(described.map((error) => [error.pointer, error])).values()].slice(0, MOST_ERRORS);
}

function describe({ keyword, instancePath, params, parentSchema, data }: ErrorObject): FieldError {
  const schema = parentSchema as Schema;
  const path = instancePath.slice(1);
  const pathTo = (name: string) => (path === '' ? name : `${path}/${name}`);
  const properties = schema.properties ?? {};

  if (keyword === 'required') {
    const name = params.missingProperty as string;
    return fieldError(pathTo(name), `is required and must be ${expectation(properties[name])}`);
  }
  if (keyword === 'additionalProperties') {
    const name = withoutSecret(params.additionalProperty as string);
    const known = Object.keys(properties);
    const cure = known.length > 0 ? `the fields are ${known.join(', ')}` : 'this call takes none';
    return {
      pointer: `#/${pathTo(asPointerToken(name))}`,
      detail: `${quote(name)} is not a field${path === '' ? '' : ` of ${path.replaceAll('/', '.')}`}; ${cure}.`,
    };
  }
  return fieldError(path, `must be ${expectation(schema)}${SECRETS.includes(path) ? '' : `, but is ${quote(data)}`}`);
}

function expectation(schema: Schema): string {
  if (schema.enum) return `one of ${schema.enum.map(quote).join(', ')}`;
  const { type, minimum, maximum, maxItems, nullable } = schema;
  // A row or column has no range in the schema but the safe integers, which is not worth showing.
  const isRangeWorthTelling = maximum !== undefined && maximum < Number.MAX_SAFE_INTEGER;
  const unbounded = minimum !== undefined && minimum >= 0 ? `, ${minimum} or more` : ' on the board';
  const kinds: Record<string, string> = {
    integer: `a whole number${isRangeWorthTelling ? ` from ${String(minimum)} to ${maximum}` : unbounded}`,
    string: 'a string',
    array: maxItems === undefined ? 'an array' : `an array of at most ${maxItems} items`,
    boolean: 'true or false',
    object: 'a JSON object',
  };
  return kinds[type ?? 'object'] + (nullable ? ', or null' : '');
}

function quote(value: unknown): string {
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  const text = withoutSecret(value);
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}

function withoutSecret(text: string): string {
  return text.replace(AFTER_SECRETS_NAME, '...');
}

/** Escapes a name for a JSON pointer (RFC 6901) in a URI. The buffer replaces lone surrogates, which cannot be encoded. */
function asPointerToken(name: string): string {
  return encodeURIComponent(Buffer.from(name).toString().replaceAll('~', '~0').replaceAll('/', '~1'));
}
