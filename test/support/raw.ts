import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished } from 'vitest';

/** A connection for what an HTTP client would not send. It collects its answers, unless it never reads. */
export async function openRaw({ url }, { reads = true } = {}) {
  const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(() => socket.destroy());
  let received = '';
  const raw = {
    socket,
    answers: [],
    send: (text) => socket.write(text),
    /** Waits for that many answers, and gives the problem's code or the status of each. */
    async codes(count) {
      await expect.poll(() => raw.answers.length).toBeGreaterThanOrEqual(count);
      return raw.answers.map(({ status, body }) => (status >= 400 ? JSON.parse(body).code : status));
    },
  };
  const collect = (text) => {
    received += text;
    for (;;) {
      const start = received.indexOf('\r\n\r\n') + 4;
      const end = start + Number(/content-length: (\d+)/i.exec(received.slice(0, start))?.[1]);
      if (!(end <= received.length)) return;
      const [head, body] = [received.slice(0, start), received.slice(start, end)];
      raw.answers.push({ status: Number(head.slice(9, 12)), head, body });
      received = received.slice(end);
    }
  };
  if (reads) socket.setEncoding('latin1').on('data', collect);
  await once(socket, 'connect');
  return raw;
}
