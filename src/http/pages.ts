import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import express, { type Express, type Request, type RequestHandler, type Response } from 'express';
import swaggerUi from 'swagger-ui-express';
import { rootOf } from './links.js';
import type { Metrics } from './metrics.js';
import { swaggerPolicy } from './middleware/headers.js';
import { asOpenApi31 } from './openapi.js';
import { SPEC, SPEC_TEXT } from './operations.js';
import { PROBLEM_INDEX, PROBLEM_PAGES, type ProblemPage } from './problem-pages.js';

const WEB_FOLDER = fileURLToPath(new URL('../../dist/web/', import.meta.url));
const POSTMAN_FILE = new URL('../../docs/inarow.postman_collection.json', import.meta.url);

/** The paths of the pages outside the API, so that a wrong method gets 405 and not 404. */
export const PAGE_PATHS = /^\/(docs\/?|problems\/?|openapi(-3\.1)?\.json|postman\.json)?$/;

/** The files of Swagger UI that we serve. Its package also has a demo page, which loads a spec from elsewhere. */
const SWAGGER_FILES = ['/docs/swagger-ui.css', '/docs/swagger-ui-bundle.js'];

/** The files that are served even beside a host's own page. */
const KEPT_FILES = /^\/(docs\/[\w.-]*|client\.(js|tgz))$/;

/** These suit our page, but would block another's inline scripts, frames, sign-in windows and fonts. */
const PAGE_POLICIES = ['Content-Security-Policy', 'X-Frame-Options', 'Cross-Origin-Opener-Policy'];

/** Everything that is served besides the API. */
export function registerPages(app: Express, metrics: Metrics | null, ownPage?: string): void {
  app.get(
    '/openapi.json',
    serveJson(() => SPEC_TEXT),
  );
  app.get(
    '/openapi-3.1.json',
    serveJson(() => `${JSON.stringify(asOpenApi31(SPEC))}\n`),
  );

  app.get(
    '/postman.json',
    serveJson(() => readFileSync(POSTMAN_FILE, 'utf8')),
  );

  const allowInlineStyles = swaggerPolicy();
  // This route only sets the policy: the page at /docs/ is a static file, served below.
  app.get('/docs', allowInlineStyles, requireSlash);
  app.get(SWAGGER_FILES, express.Router().use('/docs', swaggerUi.serveWithOptions({ acceptRanges: false })));

  app.get('/problems', allowInlineStyles, requireSlash, (request, response) =>
    sendPage(request, response, PROBLEM_INDEX),
  );
  app.get('/problems/:code', allowInlineStyles, (request, response, next) => {
    const page = PROBLEM_PAGES.get(String(request.params.code));
    if (page) sendPage(request, response, page);
    else next();
  });

  if (metrics) {
    app.get('/metrics', async (_request, response) => {
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    });
  }

  const webFiles = express.static(WEB_FOLDER, { redirect: false, acceptRanges: false });
  app.use((request, response, next) => {
    // /docs/index.html is hidden, since at that address Swagger UI would lack its Content Security Policy.
    const isServed = request.path !== '/docs/index.html' && (ownPage === undefined || KEPT_FILES.test(request.path));
    return isServed ? webFiles(request, response, next) : next();
  });
  if (ownPage === undefined) return;
  const setHeaders = (response: Response) => PAGE_POLICIES.forEach((header) => response.removeHeader(header));
  app.use(express.static(ownPage, { dotfiles: 'ignore', setHeaders }));
}

/** All answers share one buffer. A string would be copied for each, and held for as long as its client does not read. */
function serveJson(write: () => string): RequestHandler {
  let bytes: Buffer | undefined;
  return (_request, response) => void response.type('json').send((bytes ??= Buffer.from(write())));
}

/** The links of an index page are relative, so its address has to end in a slash. */
const requireSlash: RequestHandler = (request, response, next) => {
  if (request.path.endsWith('/')) next();
  else
    response
      .status(301)
      .location(`${rootOf(request)}${request.path.slice(1).toLowerCase()}/`)
      .end();
};

function sendPage(request: Request, response: Response, page: ProblemPage): void {
  const type = request.accepts('text', 'html') === 'html' ? 'html' : 'text';
  response.vary('Accept').type(type).send(page[type]);
}
