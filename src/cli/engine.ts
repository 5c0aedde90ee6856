import { randomInt } from 'node:crypto';
import { Brain } from '../gomocup/brain.js';
import { CommandReader } from '../gomocup/commands.js';
import { readLines } from '../gomocup/protocol.js';
import type { Level } from '../rules/level.js';

export interface EngineOptions {
  level: Level;
  seed?: number;
}

/** Runs the Gomocup engine on stdin and stdout, until the manager sends `END` or disconnects. */
export function runEngine({ level, seed }: EngineOptions, version: string): void {
  const { stdin, stdout } = process;
  const brain = new Brain({ version, level, newSeed: () => seed ?? randomInt(2 ** 32) });
  const commands = new CommandReader(brain, (line) => {
    // Backpressure: stop reading commands while the manager is not reading answers.
    if (!stdout.write(`${line}\n`)) stdin.pause();
  });
  stdout.on('drain', () => stdin.resume());
  stdout.on('error', () => stdin.destroy());
  readLines(stdin, (line) => {
    commands.read(line);
    if (commands.hasEnded) stdin.destroy();
  });
}
