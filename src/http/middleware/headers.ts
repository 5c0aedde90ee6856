import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import cors from 'cors';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

const READABLE_HEADERS = 'ETag,Location,Retry-After,RateLimit,RateLimit-Policy,X-Request-Id,Allow';
const PREFLIGHT_SECONDS = 86_400;

/** A page may load from this server and nowhere else. */
const SOURCES = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'"],
  imgSrc: ["'self'"],
  connectSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** They are the same for every answer, so helmet's chain of middleware is run once, and its headers are kept. */
export function securityHeaders(): RequestHandler {
  const setHeaders = helmet({
    contentSecurityPolicy: { useDefaults: false, directives: SOURCES },
    // Other sites may show board.svg and import the client.
    crossOriginResourcePolicy: { policy: 'cross-origin' },
    xFrameOptions: { action: 'deny' },
    // A promise of HTTPS for a whole domain is for its owner to make, at the proxy that has the certificate.
    strictTransportSecurity: false,
    // Each header costs every move some time. These guard nothing here, or only in browsers long gone.
    originAgentCluster: false,
    xDownloadOptions: false,
    xDnsPrefetchControl: false,
    xPermittedCrossDomainPolicies: false,
    xXssProtection: false,
  });
  const sample = new ServerResponse(new IncomingMessage(new Socket()));
  const headers: [string, string][] = [];
  sample.setHeader = (name, value) => (headers.push([name, String(value)]), sample);
  setHeaders(sample.req, sample, () => undefined);

  return (_request, response, next) => {
    for (const [name, value] of headers) response.setHeader(name, value);
    next();
  };
}

/** Swagger UI has inline styles and images. */
export function swaggerPolicy(): RequestHandler {
  return helmet.contentSecurityPolicy({
    useDefaults: false,
    directives: { ...SOURCES, styleSrc: ["'self'", "'unsafe-inline'"], imgSrc: ["'self'", 'data:', 'blob:'] },
  });
}

export function crossOrigin(origins: '*' | string[]): RequestHandler {
  const answer = cors({
    origin: origins,
    methods: 'GET,HEAD,POST,DELETE',
    exposedHeaders: READABLE_HEADERS,
    maxAge: PREFLIGHT_SECONDS,
  });
  if (origins !== '*') return answer;
  // With any origin allowed, only a preflight needs working out.
  return (request, response, next) => {
    if (request.method === 'OPTIONS') return answer(request, response, next);
    response.setHeader('Access-Control-Allow-Origin', '*').setHeader('Access-Control-Expose-Headers', READABLE_HEADERS);
    next();
  };
}
