import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { freePort } from '../support/free-port.js';

export const PASSWORD = 'pass-word-of-the-tests';
const DEBIAN_FOLDER = '/usr/lib/postgresql';
const NOBODY = 65534;
/** PostgreSQL refuses to run as root. */
export const SERVER_USER = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** The folder of PostgreSQL's server programs, which Debian keeps off the PATH; undefined if there is none. */
export function findPostgres() {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort((a, b) => b - a) : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_FOLDER, version, 'bin')),
    ...process.env.PATH.split(delimiter),
  ];
  return folders.find((folder) => existsSync(join(folder, 'initdb')));
}

/** A throwaway cluster on loopback, with PostgreSQL's own settings for durability. */
export async function startCluster() {
  const programs = findPostgres();
  if (!programs) throw new Error('PostgreSQL is not installed: there is no initdb on the PATH.');
  const folder = mkdtempSync(join(tmpdir(), 'inarow-postgres-'));
  writeFileSync(join(folder, 'password'), PASSWORD);
  if (SERVER_USER.uid) for (const path of [folder, join(folder, 'password')]) chownSync(path, NOBODY, NOBODY);
  const run = (program, ...args) =>
    execFileSync(join(programs, program), ['-D', 'data', ...args], { cwd: folder, stdio: 'pipe', ...SERVER_USER });

  run('initdb', '-U', 'inarow', '-A', 'scram-sha-256', '--pwfile=password', '-E', 'UTF8', '--no-locale', '--no-sync');
  // Chosen only now, so that a test that runs meanwhile has little time to take it.
  const port = await freePort();
  const urlOf = (database) => `postgres://inarow:${PASSWORD}@127.0.0.1:${port}/${database}`;
  let databases = 0;
  const cluster = {
    port,
    /** Holds its socket, and its files under `data`. */
    folder,
    start: () => run('pg_ctl', '-l', 'log', '-o', `-p ${port} -h 127.0.0.1 -k '${folder}'`, '-w', 'start'),
    /** Without a goodbye, as in a crash. */
    stop: () => run('pg_ctl', '-m', 'immediate', '-w', 'stop'),
    async newDatabase(options = '') {
      const name = `test_${++databases}`;
      await query(urlOf('postgres'), `CREATE DATABASE ${name} ${options}`);
      return urlOf(name);
    },
    remove() {
      if (existsSync(join(folder, 'data/postmaster.pid'))) cluster.stop();
      rmSync(folder, { recursive: true });
    },
  };
  cluster.start();
  return cluster;
}

export async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
