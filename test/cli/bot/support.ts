import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { expect, onTestFinished } from 'vitest';
import { bodyOf, firstLegalCell } from '../../support/api.js';
import { startInarow } from '../../support/command.js';

/** Starts `inarow bot`, as a new player unless the flags give a token, and waits until it says who it is. */
export async function startBot({ url }, flags = []) {
  const who = flags.includes('--token') ? [] : ['--name', 'Bot'];
  const running = startInarow(['bot', '--url', url, ...who, ...flags]);
  await expect.poll(() => running.output.stdout + running.output.stderr).toMatch(/^id: .*\n|^error/m);
  const [, id] = running.output.stdout.match(/^id: (.*)/m) ?? expect.fail(running.output.stderr);
  return { ...running, id };
}

/** A person who challenges a bot, and always takes the first empty cell. */
export async function newRival(api, name = 'Rival') {
  const player = await api.player(name);
  const rival = {
    ...player,
    challenge: (bot, settings) => api.create({ opponent: 'online', reservedFor: bot.id, ...settings }, player),
    /** The game, once the bot has done its part. */
    async turnIn(game) {
      const isDue = async () => (game = await api.read(game)).turn === '*' || game.status !== 'C';
      await expect.poll(isDue).toBe(true);
      return game;
    },
    move: async (game) => bodyOf(await api.move(game, ...firstLegalCell(game), player), 200),
    async playOut(game) {
      while ((game = await rival.turnIn(game)).status === 'C') await rival.move(game);
      return game;
    },
  };
  return rival;
}

/**
 * Stands between a bot and its server. `fate` is asked about each request: `pass`, `lose request`, `lose answer`
 * or `refuse`, with a 503. `cut` breaks all open connections, streams included. `silence` makes the open streams
 * die without a word.
 */
export async function startProxy(api) {
  const streams = [];
  const proxy = {
    fate: () => 'pass',
    cut: () => server.closeAllConnections(),
    streams,
    silence: () => streams.forEach((stream) => stream.unpipe()),
  };
  const server = createServer((request, response) => {
    const fate = proxy.fate(request);
    if (fate === 'lose request') return response.destroy();
    if (fate === 'refuse') return response.writeHead(503).end();
    const { method, headers } = request;
    const onward = forward(api.url + request.url, { method, headers, agent: false }, (answer) => {
      if (fate === 'lose answer') return response.destroy();
      if (request.url.endsWith('/events')) streams.push(answer);
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    response.on('close', () => onward.destroy());
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}` });
}
