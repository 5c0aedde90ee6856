import { execSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import process from 'node:process';

/* Installs the dependencies if they are missing or stale. It is plain JavaScript, since it runs before tsx exists. */

/** Version 13 of the SQLite driver needs Node-API 10, and 12 is reported to abort on some Nodes that have that. */
const DRIVER = Number(process.versions.napi) >= 10 ? 13 : 12;
const DRIVER_MANIFEST = 'node_modules/better-sqlite3/package.json';
/** npm writes the lock file a moment after its own copy. */
const SLACK_MS = 5000;

const timeOf = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isCurrent =
  existsSync('node_modules/tsx') && timeOf('node_modules/.package-lock.json') + SLACK_MS > timeOf('package-lock.json');
const hasDriver =
  existsSync(DRIVER_MANIFEST) && parseInt(JSON.parse(readFileSync(DRIVER_MANIFEST, 'utf8')).version) === DRIVER;

if (!isCurrent || !hasDriver) {
  execSync(`npm install --no-save --include=dev --loglevel=warn better-sqlite3@${DRIVER}`, { stdio: 'inherit' });
}
