import { spawn } from 'node:child_process';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';

/** A program that speaks the Gomocup protocol on standard input and output, as a player. */
export async function startProgram(path, { size, ms, nodes }) {
  const child = spawn(resolve(path), { cwd: dirname(path), stdio: ['pipe', 'pipe', 'ignore'] });
  const send = (...lines) => child.stdin.write(`${lines.join('\n')}\n`);
  let waiting = null;
  const fail = (reason) => waiting?.reject(new Error(`${path} ${reason}`));
  child.on('error', (error) => fail(`did not start: ${error.message}`));
  child.on('exit', () => fail('exited'));
  child.stdin.on('error', () => fail('stopped reading'));
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (line.startsWith('ERROR')) fail(`said ${line}`);
    else if (waiting?.pattern.test(line)) waiting.resolve(line);
  });

  function answerTo(pattern, ...lines) {
    let timer;
    return new Promise((resolve, reject) => {
      waiting = { pattern, resolve, reject };
      timer = setTimeout(() => fail(`did not answer ${lines[0]}`), 60_000);
      send(...lines);
    }).finally(() => clearTimeout(timer));
  }

  /** Some programs drop what is sent just after their move, so ask until one listens again. */
  async function untilListening() {
    const asking = setInterval(() => send('ABOUT'), 5);
    await answerTo(/name\s*=/i, 'ABOUT').finally(() => clearInterval(asking));
  }

  return {
    async newGame() {
      await answerTo(/^OK/, `START ${size}`);
      send('INFO rule 0', 'INFO timeout_match 100000000', `INFO timeout_turn ${ms ?? 30_000}`);
      if (nodes) send(`INFO max_node ${nodes}`);
    },
    async move({ moves, next }) {
      const marks = moves.map(({ cell, mark }) => `${cell % size},${Math.floor(cell / size)},${mark === next ? 1 : 2}`);
      const [x, y] = (await answerTo(/^\d+,\d+/, 'BOARD', ...marks, 'DONE')).split(',').map(Number);
      await untilListening();
      return y * size + x;
    },
    stop: () => child.kill(),
  };
}
