import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import tls, { type ConnectionOptions } from 'node:tls';
import type { UrlSettings } from './url.js';

/** For each `sslmode`, whether to use TLS in the first attempt, and in a second if there is one. */
const ATTEMPTS: Partial<Record<string, boolean[]>> = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
  require: [true],
  'no-verify': [true],
  'verify-ca': [true],
  'verify-full': [true],
};

/** Where Debian, Red Hat, SUSE and the BSDs with macOS keep the authorities that the system trusts. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** The TLS options that psql would try for `host`, in order. False means no TLS. */
export function tlsAttempts(settings: UrlSettings, host: string): (ConnectionOptions | false)[] {
  const trustsSystem = settings.sslrootcert === 'system';
  const mode = settings.sslmode ?? (trustsSystem ? 'verify-full' : 'prefer');
  const attempts = Object.hasOwn(ATTEMPTS, mode) ? ATTEMPTS[mode] : undefined;
  if (!attempts) throw new Error('sslmode must be disable, allow, prefer, require, verify-ca or verify-full');
  if (trustsSystem && mode !== 'verify-full') {
    throw new Error('sslrootcert=system needs sslmode=verify-full, since anyone can get a public certificate');
  }
  if (mode === 'disable') return [false];

  const ownAuthority = trustsSystem ? undefined : readSetting(settings.sslrootcert, 'root.crt');
  const isVerifying = mode.startsWith('verify-');
  // Without a private certificate authority, only checking the host name identifies the server.
  const checksName = mode === 'verify-full' || !ownAuthority;
  const options: ConnectionOptions = {
    secureContext: tls.createSecureContext({
      ca: ownAuthority ?? (isVerifying ? systemAuthorities() : undefined),
      crl: readSetting(settings.sslcrl, 'root.crl'),
      cert: readSetting(settings.sslcert, 'postgresql.crt'),
      key: readSetting(settings.sslkey, 'postgresql.key'),
      passphrase: settings.sslpassword,
    }),
    rejectUnauthorized: isVerifying || (ownAuthority !== undefined && mode !== 'no-verify'),
    checkServerIdentity: (_address, certificate) =>
      checksName ? tls.checkServerIdentity(host, certificate) : undefined,
  };
  return attempts.map((usesTls) => usesTls && options);
}

/** Reads the file that a setting names, or else psql's default file if that exists. */
function readSetting(file: string | undefined, usualName: string): Buffer | undefined {
  if (file !== undefined) return readFileSync(file);
  const { APPDATA = '' } = process.env;
  const folder = process.platform === 'win32' ? join(APPDATA, 'postgresql') : join(homedir(), '.postgresql');
  return existsSync(join(folder, usualName)) ? readFileSync(join(folder, usualName)) : undefined;
}

/** Node's certificate authorities plus the system's, which may include those that a company has added. */
function systemAuthorities(): (string | Buffer)[] {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS } = process.env;
  const files = [SSL_CERT_FILE ?? SYSTEM_BUNDLES.find((file) => existsSync(file)), NODE_EXTRA_CA_CERTS];
  return [...tls.rootCertificates, ...files.flatMap((file) => (file && existsSync(file) ? [readFileSync(file)] : []))];
}
