/** Runs one flood, in a process of its own so that its work does not delay the bystanders' stopwatch. */
import { once } from 'node:events';
import { connect } from 'node:net';
import { openConnection } from './connection.js';
import { FLOODS } from './floods.js';

const RECONNECT_MS = 100;
const UNREAD_BATCH_EVERY_MS = 1000;

const [name, port, database] = process.argv.slice(2);
process.on('disconnect', () => process.exit());
const { connections, batch, reads = true } = await FLOODS[name](await openConnection(Number(port)), database);

/** How often each status came, and how often the server closed a connection. */
const tally = {};
const note = (outcome) => (tally[outcome] = (tally[outcome] ?? 0) + 1);

function flood() {
  const socket = connect({ port: Number(port), host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  let [unanswered, tail] = [0, ''];
  const send = () => {
    const requests = batch();
    unanswered = requests.length;
    socket.write(requests.join(''), 'latin1');
  };
  const hear = (chunk) => {
    const text = tail + chunk;
    // A status line may be split between two chunks.
    tail = text.slice(-11);
    for (const [, status] of text.matchAll(/HTTP\/1\.1 (\d{3})/g)) {
      note(status);
      if (--unanswered === 0) send();
    }
  };
  if (reads) socket.on('data', hear);
  const sending = reads ? undefined : setInterval(send, UNREAD_BATCH_EVERY_MS);
  socket.on('error', () => undefined);
  socket.on('close', () => {
    note('closed');
    clearInterval(sending);
    setTimeout(flood, RECONNECT_MS);
  });
  send();
}

process.send('ready');
await once(process, 'message');
for (let opened = 0; opened < connections; opened++) flood();
await once(process, 'message');
process.send(tally, () => process.exit());
