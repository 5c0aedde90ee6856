/* Starts Swagger UI at /docs/, with the changes that this API needs. */
import { explainAnswers } from './answers.js';
import { identifyCaller, noteCall } from './caller.js';
import { fillCurrentIds, takeAnsweredId, takeTypedId } from './current-ids.js';
import { gamesIn, isGame } from './game.js';
import { ROOT, type ImmutableMap, type System } from './swagger-ui.js';

declare const SwaggerUIBundle: (options: object) => unknown;

interface SwaggerRequest {
  url: string;
  headers: Partial<Record<string, string>>;
  curlOptions?: string[];
  userFetch?: typeof fetch;
}

interface Spec {
  paths: Record<string, Record<string, { responses: Record<string, { $ref?: string; content?: object }> }>>;
  components: { schemas: { MoveRequest: { properties: Record<string, unknown> } } };
}

/** How long "Execute" listens to an event stream. The spec's introduction gives this figure too. */
const LISTEN_MS = 3000;

/** Fetches an event stream and ends it after `LISTEN_MS`, since Swagger UI shows only complete responses. */
async function listenBriefly(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok || !response.body) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  setTimeout(() => void reader.cancel(), LISTEN_MS);
  let text = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) text += chunk.value;
  return new Response(text, response);
}

function requestInterceptor(request: SwaggerRequest): SwaggerRequest {
  noteCall(request.url, request.headers.Authorization);
  const isStream = new URL(request.url, location.href).pathname.endsWith('/events');
  return isStream ? Object.assign(request, { userFetch: listenBriefly, curlOptions: ['-N'] }) : request;
}

async function responseInterceptor(response: { url: string; body?: unknown }) {
  const { url, body } = response;
  if (isGame(body) || gamesIn(body).length > 0) await identifyCaller(url);
  await takeAnsweredId(url, body);
  return response;
}

/** Hides the padlock that Swagger UI draws on calls whose token is optional. The token is still sent. */
const padlockOnlyWhereNeeded = {
  wrapComponents: {
    OperationSummary:
      (original: unknown, { React }: System) =>
      ({ operationProps, ...props }: { operationProps: ImmutableMap<ImmutableMap<ImmutableMap>> }) => {
        const isOptional = operationProps.get('security')?.some((requirement) => requirement.size === 0);
        const shown = isOptional ? operationProps.set('security', null) : operationProps;
        return React.createElement(original, { ...props, operationProps: shown });
      },
  },
};

/** The spec as this page shows it: aimed at this server, and without what a reader of one call does not need. */
function trimmed(spec: Spec): object {
  for (const { responses } of Object.values(spec.paths).flatMap((path) => Object.values(path))) {
    for (const [status, response] of Object.entries(responses)) {
      // The introduction explains the shared errors, and the form that every error has.
      if (response.$ref) Reflect.deleteProperty(responses, status);
      else if (Number(status) >= 400) Object.assign(response, { content: undefined, headers: undefined });
    }
  }
  const move = spec.components.schemas.MoveRequest;
  move.properties = { row: move.properties.row, col: move.properties.col };
  return { ...spec, servers: [{ url: ROOT }] };
}

const trimSpec = {
  statePlugins: {
    spec: {
      wrapActions: { updateJsonSpec: (update: (spec: object) => unknown) => (spec: Spec) => update(trimmed(spec)) },
    },
  },
};

// Swagger UI follows a deep link only when the page loads, so the introduction's links open their operations here.
document.addEventListener('click', (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>('.info a[href^="#/"]');
  const block = link && document.querySelector(`.opblock[id$="-${link.hash.slice(link.hash.lastIndexOf('/') + 1)}"]`);
  if (!block) return;
  event.preventDefault();
  const toggle = block.querySelector<HTMLElement>('.opblock-summary-control');
  if (!block.classList.contains('is-open')) toggle?.click();
  toggle?.focus({ preventScroll: true });
  block.scrollIntoView();
});

document.addEventListener('input', takeTypedId);

SwaggerUIBundle({
  dom_id: '#swagger-ui',
  url: `${ROOT}/openapi.json`,
  plugins: [padlockOnlyWhereNeeded, trimSpec, fillCurrentIds, explainAnswers],
  requestInterceptor,
  responseInterceptor,
  tryItOutEnabled: true,
  // A token is shown only once, so a reload must not forget it.
  persistAuthorization: true,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  displayRequestDuration: true,
  // Otherwise Swagger UI may send the spec's address to a validator elsewhere.
  validatorUrl: null,
});
