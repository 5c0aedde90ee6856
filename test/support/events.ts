import { once } from 'node:events';
import { get } from 'node:http';
import { createParser } from 'eventsource-parser';
import { expect, onTestFinished } from 'vitest';

/** Opens a game's event stream, and collects its events until it or the test ends. */
export function listen({ url }, { id }, headers = {}) {
  return openStream(`${url}/v1/games/${id}/events`, headers);
}

/** The same for a player's stream, once it has said `ready`. */
export async function listenAs({ url }, { token }) {
  const stream = await openStream(`${url}/v1/me/events`, { Authorization: `Bearer ${token}` });
  await expect.poll(() => stream.dataOf('ready')).toEqual([{}]);
  return stream;
}

async function openStream(url, headers) {
  const request = get(url, { headers, agent: false });
  const [response] = await once(request, 'response');
  const stream = {
    response,
    events: [],
    text: '',
    isClosed: false,
    close: () => request.destroy(),
    dataOf: (name) => stream.events.filter(({ event }) => event === name).map(({ data }) => data),
    games: () => stream.dataOf('game'),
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
