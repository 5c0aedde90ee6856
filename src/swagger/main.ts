/* Starts Swagger UI at /docs/, with the few changes that this API needs. */

/** The parts of Swagger UI that are used here. It has no types of its own. */
declare const SwaggerUIBundle: (options: object) => unknown;

interface SwaggerRequest {
  url: string;
  curlOptions?: string[];
  userFetch?: typeof fetch;
}

/** Swagger UI keeps the spec in Immutable.js collections. */
interface OperationProps {
  get(name: 'security'): { some(test: (requirement: { size: number }) => boolean): boolean } | null | undefined;
  set(name: 'security', value: null): OperationProps;
}

interface System {
  React: { createElement(component: unknown, props: object): unknown };
}

/** How long "Try it out" listens to an event stream. The spec's introduction gives this figure too. */
const LISTEN_MS = 3000;

/** The server's own address, with any path prefix that a proxy gives it. */
const ROOT = new URL('..', location.href).href.replace(/\/$/, '');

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
  const isStream = new URL(request.url, location.href).pathname.endsWith('/events');
  return isStream ? Object.assign(request, { userFetch: listenBriefly, curlOptions: ['-N'] }) : request;
}

/** Hides the padlock that Swagger UI draws on calls whose token is optional. The token is still sent. */
const padlockOnlyWhereNeeded = {
  wrapComponents: {
    OperationSummary:
      (original: unknown, { React }: System) =>
      ({ operationProps, ...props }: { operationProps: OperationProps }) => {
        const isOptional = operationProps.get('security')?.some((requirement) => requirement.size === 0);
        const shown = isOptional ? operationProps.set('security', null) : operationProps;
        return React.createElement(original, { ...props, operationProps: shown });
      },
  },
};

/** Makes "Try it out" call the server of this page, not the default server in the spec. */
const callThisServer = {
  statePlugins: {
    spec: {
      wrapActions: {
        updateJsonSpec: (update: (spec: object) => unknown) => (spec: object) =>
          update({ ...spec, servers: [{ url: ROOT }] }),
      },
    },
  },
};

SwaggerUIBundle({
  dom_id: '#swagger-ui',
  url: `${ROOT}/openapi.json`,
  plugins: [padlockOnlyWhereNeeded, callThisServer],
  requestInterceptor,
  // A token is shown only once, so a reload must not forget it.
  persistAuthorization: true,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  displayRequestDuration: true,
  // Otherwise Swagger UI may send the spec's address to a validator elsewhere.
  validatorUrl: null,
});

export {};
