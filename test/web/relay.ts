import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { onTestFinished } from 'vitest';

/** A network on loopback between a browser and the server at `target`, which a test can spoil and mend. */
export async function startRelay(target) {
  const mishaps = [];
  const streams = new Set();
  let outage = null;

  const relay = {
    target,
    /** Every request so far, as `{ line, key }`. */
    requests: [],
    sent: (pattern) => relay.requests.filter(({ line }) => pattern.test(line)),
    /**
     * Spoils the next request whose method and path match.
     * - `stall`: it never reaches the server, and the connection stays open.
     * - `stallAnswer`, `dropAnswer`: the server acts on it, and the connection goes silent or closes.
     * - A promise: it reaches the server when that settles.
     */
    spoil: (pattern, how) => void mishaps.push({ pattern, how }),
    /** Holds the next matching request back, and returns the function that lets it go. */
    hold(pattern) {
      let release;
      relay.spoil(pattern, new Promise((resolve) => (release = resolve)));
      return release;
    },
    /** Open event streams pass nothing more, and never close. */
    silenceStreams() {
      for (const stream of streams) stream.isSilent = true;
    },
    /** Every connection closes (`drop`) or goes silent (`stall`), and new ones fare the same until `mend`. */
    cut(how = 'drop') {
      outage = how;
      if (how === 'drop') server.closeAllConnections();
      else relay.silenceStreams();
    },
    mend: () => void (outage = null),
  };

  const server = createServer(async (request, response) => {
    const line = `${request.method} ${request.url}`;
    relay.requests.push({ line, key: request.headers['idempotency-key'] });
    const index = outage ? -1 : mishaps.findIndex(({ pattern }) => pattern.test(line));
    const how = outage ?? (index < 0 ? null : mishaps.splice(index, 1)[0].how);
    if (how === 'stall') return;
    if (how === 'drop') return void response.destroy();
    await how;

    const { method, headers } = request;
    const onward = forward(relay.target + request.url, { method, headers, agent: false }, (answer) => {
      if (how === 'stallAnswer') return;
      if (how === 'dropAnswer') return void response.destroy();
      const stream = { isSilent: false };
      if (answer.headers['content-type']?.startsWith('text/event-stream')) streams.add(stream);
      response.writeHead(answer.statusCode, { ...answer.headers, connection: 'keep-alive' });
      answer.on('data', (chunk) => stream.isSilent || response.write(chunk));
      answer.on('close', () => stream.isSilent || response.end());
    });
    onward.on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
    request.pipe(onward);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}` });
}
