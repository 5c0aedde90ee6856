/**
 * A stand-in for another engine. Its argument is JSON: `answers` to the questions that need thought, in order, and
 * a `log` file for what it hears. An answer of `die` or `hang` is acted out. After the line that it `refuses`, it
 * answers with `ERROR`.
 */
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const {
  answers,
  log,
  about = 'name="Scripted"',
  start = 'OK',
  restart = 'OK',
  deafMs = 0,
  refuses,
} = JSON.parse(process.argv[2]);
const heard = [];
let deafUntil = 0;

for await (const line of createInterface({ input: process.stdin })) {
  if (performance.now() < deafUntil) continue;
  if (line !== 'ABOUT') appendFileSync(log, `${line}\n`);
  heard.push(line);
  if (line === 'END') break;
  if (line === 'ABOUT') console.log(about);
  if (/^(RECT)?START/.test(line)) console.log(start);
  if (line === 'RESTART') console.log(restart);
  if (!/^(BEGIN|TURN|DONE|PLAY)/.test(line)) continue;

  const answer = refuses && heard.includes(refuses) ? 'ERROR refused' : answers.shift();
  if (answer === 'die') process.exit(3);
  // It never reads again, so only a signal ends it.
  if (answer === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  console.log(answer);
  deafUntil = performance.now() + deafMs;
}
process.exit();
