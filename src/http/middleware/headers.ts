import cors from 'cors';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

const READABLE_HEADERS = 'ETag,Location,Retry-After,RateLimit,RateLimit-Policy,X-Request-Id,Allow';
const PREFLIGHT_SECONDS = 86_400;

/** The Content Security Policy: a page may load from this server and nowhere else. */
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
    // HSTS is left to the TLS proxy, since it affects the whole domain.
    strictTransportSecurity: false,
    // The headers below protect nothing here, or only obsolete browsers, and each slows every request.
    originAgentCluster: false,
    xDownloadOptions: false,
    xDnsPrefetchControl: false,
    xPermittedCrossDomainPolicies: false,
    xXssProtection: false,
  });
}

/** A looser Content Security Policy for Swagger UI, which has inline styles and images. */
export function swaggerPolicy(): RequestHandler {
  return helmet.contentSecurityPolicy({
    useDefaults: false,
    directives: { ...SOURCES, styleSrc: ["'self'", "'unsafe-inline'"], imgSrc: ["'self'", 'data:', 'blob:'] },
  });
}

export function crossOrigin(origins: '*' | string[]): RequestHandler {
  return cors({
    origin: origins,
    methods: 'GET,HEAD,POST,PATCH,DELETE',
    exposedHeaders: READABLE_HEADERS,
    maxAge: PREFLIGHT_SECONDS,
  });
}
