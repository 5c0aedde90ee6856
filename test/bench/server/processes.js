import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const INAROW = fileURLToPath(new URL('../../../dist/cli/main.js', import.meta.url));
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
        stop: () => child.kill(),
        kill: () => child.kill('SIGKILL'),
      };
  }
  throw new Error(`The server did not start: ${args[0]}`);
}

export const startInarow = (...flags) => start([INAROW, 'serve', '--port', '0', ...flags]);
export const startEcho = (kind) => start([ECHO, kind]);

/** The most resident memory that a process has had. Only Linux tells. */
function peakMb(pid) {
  if (process.platform !== 'linux') return null;
  return Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
}
