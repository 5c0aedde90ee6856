import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import openapiTypes, { astToString } from 'openapi-typescript';
import { format } from 'prettier';
import { generateRoutes, generateSpec, type Tsoa } from 'tsoa';
import ts from 'typescript';
import { operationsIn, type Spec } from '../http/openapi.js';
import { addConventions } from './conventions.js';
import { addEvents } from './events.js';
import { addExamples } from './examples.js';
import { mendSchemas } from './schemas.js';

const SOURCES = {
  entryFile: 'src/http/app.ts',
  // Within a tag, Swagger UI shows the calls in this order.
  controllerPathGlobs: ['games', 'variants', 'boards', 'records', 'analysis', 'players', 'online', '*'].map(
    (name) => `src/http/controllers/${name}.ts`,
  ),
  noImplicitAdditionalProperties: 'throw-on-extras' as const,
  // A token is optional unless a route says otherwise.
  rootSecurity: [{}, { token: [] }] as Record<string, string[]>[],
};

const TAGS = [
  { name: 'Games', description: 'Create a game, move, and read the result.' },
  { name: 'Boards and records', description: 'Draw a board, and exchange games with other programs.' },
  { name: 'Analysis', description: 'Ask for the best move and what it leads to.' },
  { name: 'Players', description: 'A name and a token, for playing other people.' },
  { name: 'Online', description: 'Find an opponent and follow a game live.' },
  { name: 'Offers and swap2', description: 'Agree on a draw, take a move back, and choose a colour.' },
  { name: 'Ratings', description: 'How strong each player is, for each variant.' },
  { name: 'Tournaments', description: 'Round robins that the server runs.' },
  { name: 'Server', description: 'For whoever hosts it.' },
];

/** A generated client calls the first unless it is told otherwise, and cannot use a relative one. */
const SERVERS = [
  { url: 'http://127.0.0.1:3000', description: 'A server on this computer, with the default settings' },
  { url: '.', description: 'The server that this document came from' },
];

/** Writes what follows from the controllers: the routes, openapi.json, and the client's types. */
export async function generate(version: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'inarow-spec-'));
  const compilerOptions = { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, types: [] };
  const metadata = await generateSpec(
    {
      ...SOURCES,
      outputDirectory: folder,
      specVersion: 3,
      name: 'Inarow',
      version,
      description: readFileSync('src/build/introduction.md', 'utf8').replaceAll('\r', ''),
      operationIdTemplate: '{{method.name}}',
      tags: TAGS,
      securityDefinitions: {
        token: { type: 'http', scheme: 'bearer', description: 'The `token` that **Create a player** gave you.' },
      },
    },
    compilerOptions,
  );
  const spec = JSON.parse(readFileSync(join(folder, 'swagger.json'), 'utf8')) as Spec;
  rmSync(folder, { recursive: true });

  skipBodyChecks(metadata);
  await generateRoutes(
    {
      ...SOURCES,
      routesDir: 'src/http/generated',
      esm: true,
      bodyCoercion: false,
      authenticationModule: 'src/http/request/authenticate.ts',
      iocModule: 'src/http/controllers/api-controller.ts',
    },
    compilerOptions,
    undefined,
    metadata,
  );

  spec.servers = SERVERS;
  addConventions(spec);
  addEvents(spec);
  mendSchemas(spec);
  addExamples(spec);
  linkOperations(spec);
  // Prettier keeps short objects on one line, which makes the file a third smaller.
  const text = await format(JSON.stringify(spec), { parser: 'json', printWidth: 240, useTabs: true });
  writeFileSync('openapi.json', text);

  mkdirSync('src/client/generated', { recursive: true });
  writeFileSync('src/client/generated/schema.ts', astToString(await openapiTypes(text)));
}

/** Makes each operation that the introduction names in bold a link, in the form that Swagger UI's deep links have. */
function linkOperations(spec: Spec): void {
  spec.info.description = spec.info.description.replace(/\*\*([^*]+)\*\*/g, (bold, name: string) => {
    const operation = operationsIn(spec).find(({ summary }) => summary === name.replace(/\s+/g, ' '));
    return operation ? `[${bold}](#/${encodeURIComponent(operation.tags[0])}/${operation.operationId})` : bold;
  });
}

/** The server checks each body against the spec itself. tsoa's routes would check it again, and slowly. */
function skipBodyChecks({ controllers }: Tsoa.Metadata): void {
  const parameters = controllers.flatMap(({ methods }) => methods).flatMap((method) => method.parameters);
  for (const parameter of parameters) if (parameter.in === 'body') parameter.type = { dataType: 'any' };
}
