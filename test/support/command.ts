import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { apiAt } from './api.js';
import { ROOT } from './files.js';

export const INAROW = join(ROOT, 'dist/cli/main.js');

/** Starts a program that is killed when the test ends. */
export function startProgram(program, args, { env, cwd } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(INAROW_|PORT$)/.test(name));
  const child = spawn(program, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => undefined);
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, output, ended };
}

export function startInarow(args, options) {
  return startProgram(process.execPath, [INAROW, ...args], options);
}

/** Runs the built command to its end. */
export function inarow(args, { input = '', ...options } = {}) {
  const { child, ended } = startInarow(args, options);
  child.stdin.end(input);
  return ended;
}

/** A server in a process of its own, on a free port. */
export async function serve(args, options) {
  const running = startInarow(['serve', '--port', '0', ...args], options);
  await expect.poll(() => running.output.stdout + running.output.stderr).toMatch(/\n/);
  const [url] = running.output.stdout.match(/http:\/\/[^/]+/) ?? expect.fail(running.output.stderr);
  return { ...running, ...apiAt(url) };
}
