import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { configureNginx } from '../../support/nginx.js';

const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const ECHO = fileURLToPath(new URL('echo.js', import.meta.url));

/** For databases and logs. Set TMPDIR to measure another disk. */
export const FOLDER = mkdtempSync(join(tmpdir(), 'inarow-bench-'));

const children = [];
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(FOLDER, { recursive: true, force: true });
});

/** Holds a process, with all its threads, to one core. False where the system cannot. */
export function pin(pid, core) {
  return spawnSync('taskset', ['--all-tasks', '--cpu-list', '--pid', String(core), String(pid)]).status === 0;
}

/** Starts a server on a free loopback port. It ends with this process at the latest. */
async function start(args) {
  const log = join(FOLDER, `${children.length}.log`);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('INAROW_')));
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', openSync(log, 'w'), 'inherit'] });
  children.push(child);
  child.unref();
  for (let tries = 0; tries < 600 && child.exitCode === null; tries++) {
    await sleep(50);
    const port = /127\.0\.0\.1:(\d+)/.exec(readFileSync(log, 'utf8'))?.[1];
    if (port)
      return {
        port: Number(port),
        pid: child.pid,
        peakMb: () => peakMb(child.pid),
        cpuMs: () => cpuMs(child.pid),
        stop: () => child.kill(),
        kill: () => child.kill('SIGKILL'),
      };
  }
  throw new Error(`The server did not start: ${args[0]}`);
}

export const startCheckout = (root, ...flags) =>
  start([join(root, 'dist/cli/main.js'), 'serve', '--port', '0', ...flags]);
export const startInarow = (...flags) => startCheckout(ROOT, ...flags);
export const startEcho = (kind) => start([ECHO, kind]);

/** The documented nginx, in front of the server at a port. It serves that under `/inarow`. */
export async function startNginx(upstreamPort) {
  const { port, args } = await configureNginx(`127.0.0.1:${upstreamPort}`, FOLDER);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('nginx', args, { env, stdio: ['ignore', 'ignore', openSync(join(FOLDER, 'nginx.log'), 'w')] });
  children.push(child);
  child.unref();
  for (let tries = 0; tries < 100; tries++) {
    await sleep(50);
    if ((await fetch(`http://127.0.0.1:${port}/inarow/healthz`).catch(() => null))?.ok)
      return { port, kill: () => child.kill('SIGKILL') };
  }
  throw new Error('nginx did not start.');
}

/** The processor time that a process has used. Only Linux tells, in ticks of 10 ms. */
function cpuMs(pid) {
  if (process.platform !== 'linux') return NaN;
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13);
  return 10 * (Number(user) + Number(system));
}

/** The most resident memory that a process has had. Only Linux tells. */
function peakMb(pid) {
  if (process.platform !== 'linux') return null;
  return Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
}
