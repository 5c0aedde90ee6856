import cors from 'cors';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

const READABLE_HEADERS = ['ETag', 'Location', 'Retry-After', 'RateLimit', 'RateLimit-Policy', 'X-Request-Id', 'Allow'];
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

export function securityHeaders(): RequestHandler {
  return helmet({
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
}

/** Swagger UI has inline styles and images. */
export function swaggerPolicy(): RequestHandler {
  return helmet.contentSecurityPolicy({
    useDefaults: false,
    directives: { ...SOURCES, styleSrc: ["'self'", "'unsafe-inline'"], imgSrc: ["'self'", 'data:', 'blob:'] },
  });
}

export function crossOrigin(origins: '*' | string[]): RequestHandler {
  return cors({
    origin: origins,
    methods: 'GET,HEAD,POST,DELETE',
    exposedHeaders: READABLE_HEADERS.join(','),
    maxAge: PREFLIGHT_SECONDS,
  });
}
