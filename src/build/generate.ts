import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import openapiTypes, { astToString } from 'openapi-typescript';
import { generateRoutes, generateSpec } from 'tsoa';
import ts from 'typescript';
import type { Spec } from '../http/openapi.js';
import { addConventions } from './conventions.js';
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
  { name: 'Server', description: 'For whoever hosts it.' },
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

  await generateRoutes(
    {
      ...SOURCES,
      routesDir: 'src/http/generated',
      esm: true,
      bodyCoercion: false,
      authenticationModule: 'src/http/request/admit.ts',
      iocModule: 'src/http/controllers/api-controller.ts',
    },
    compilerOptions,
    undefined,
    metadata,
  );

  // Relative, so that "Try it out" works on any host and behind any path prefix.
  spec.servers = [{ url: '.', description: 'The server that this page came from' }];
  addConventions(spec);
  mendSchemas(spec);
  addExamples(spec);
  const text = `${JSON.stringify(spec, null, 2)}\n`;
  writeFileSync('openapi.json', text);

  mkdirSync('src/client/generated', { recursive: true });
  writeFileSync('src/client/generated/schema.ts', astToString(await openapiTypes(text)));
}
