import { once } from 'node:events';
import { get } from 'node:http';
import { createParser } from 'eventsource-parser';
import { expect, onTestFinished } from 'vitest';

/** Opens a game's event stream, and collects its events until it or the test ends. */
export async function listen({ url }, { id }, headers = {}) {
  const request = get(`${url}/v1/games/${id}/events`, { headers, agent: false });
  const [response] = await once(request, 'response');
  const stream = {
    response,
    events: [],
    text: '',
    isClosed: false,
    close: () => request.destroy(),
    games: () => stream.events.filter(({ event }) => event === 'game').map(({ data }) => data),
    versions: () => stream.games().map(({ version }) => version),
    /** Waits for this version, and returns the game that came with it. */
    async version(version) {
      await expect.poll(stream.versions).toContain(version);
      return stream.games().find((game) => game.version === version);
    },
  };
  const parser = createParser({ onEvent: (event) => stream.events.push({ ...event, data: JSON.parse(event.data) }) });
  response.setEncoding('utf8').on('data', (text) => {
    stream.text += text;
    parser.feed(text);
  });
  response.on('close', () => (stream.isClosed = true)).on('error', () => undefined);
  onTestFinished(stream.close);
  return stream;
}
