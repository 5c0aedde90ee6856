import { fileURLToPath } from 'node:url';
import express, { type Express } from 'express';
import swaggerUi from 'swagger-ui-express';
import { rootOf } from './links.js';
import type { Metrics } from './metrics.js';
import { swaggerPolicy } from './middleware/headers.js';
import { SPEC_TEXT } from './operations.js';
import { PROBLEMS, type ProblemCode } from './problems.js';

const WEB_FOLDER = fileURLToPath(new URL('../../dist/web/', import.meta.url));

/** The paths below, for telling a wrong method from a wrong path. */
export const PAGE_PATHS = /^\/(docs\/?|openapi\.json)?$/;

const SWAGGER_PAGE = {
  customSiteTitle: 'Inarow API',
  customCss: '.swagger-ui .topbar { display: none }',
  swaggerUrl: '../openapi.json',
  // Without the first, Swagger UI sends the spec's address to a validator elsewhere.
  swaggerOptions: { validatorUrl: null, defaultModelsExpandDepth: 0, displayRequestDuration: true },
};

/** Everything that is served besides the API. */
export function registerPages(app: Express, metrics: Metrics | null): void {
  app.get('/openapi.json', (_request, response) => {
    response.type('json').send(SPEC_TEXT);
  });

  const swaggerHtml = swaggerUi.generateHTML(undefined, SWAGGER_PAGE);
  app.get('/docs', swaggerPolicy(), (request, response) => {
    // The page's links are relative, so its address has to end in a slash.
    if (request.path.endsWith('/')) response.send(swaggerHtml);
    else
      response
        .status(301)
        .location(`${rootOf(request)}docs/`)
        .end();
  });
  // Only what the page uses: the package also has a demonstration page that loads a spec from elsewhere.
  const swaggerFiles = express.Router().use('/docs', swaggerUi.serveFiles(undefined, SWAGGER_PAGE));
  app.get(['/docs/swagger-ui:rest', '/docs/favicon:rest'], swaggerFiles);

  app.get('/problems/:code', (request, response, next) => {
    const code = request.params.code as ProblemCode;
    if (!Object.hasOwn(PROBLEMS, code)) return next();
    const { title, status, explanation } = PROBLEMS[code];
    response.type('text').send(`${title} (status ${status}, code ${code})\n\n${explanation}\n`);
  });

  if (metrics) {
    app.get('/metrics', async (_request, response) => {
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    });
  }

  app.use(express.static(WEB_FOLDER, { redirect: false, acceptRanges: false }));
}
