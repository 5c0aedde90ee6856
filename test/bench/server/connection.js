import { once } from 'node:events';
import { connect } from 'node:net';
import { rawRequest } from '../../support/wire.js';

/** One loopback connection, one request at a time. Node's own client would be slower than the servers it measures. */
export async function openConnection(port, prefix = '') {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  let received = '';
  let waiting;
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('close', () => waiting?.reject(new Error('The server closed the connection.')));
  socket.on('data', (chunk) => {
    received += chunk;
    const bodyStart = received.indexOf('\r\n\r\n') + 4;
    if (bodyStart < 4 || received.length < bodyStart + Number(/content-length: (\d+)/i.exec(received)[1])) return;
    if (received.startsWith('HTTP/1.1 2')) waiting.resolve(JSON.parse(received.slice(bodyStart)));
    else waiting.reject(new Error(received));
    received = '';
  });
  await once(socket, 'connect');

  const send = (request) =>
    new Promise((resolve, reject) => {
      waiting = { resolve, reject };
      socket.write(request);
    });
  return {
    get: (path) => send(rawRequest('GET', prefix + path, {})),
    post: (path, body = {}, options = {}) => send(rawRequest('POST', prefix + path, { ...options, body })),
    close: () => socket.destroy(),
  };
}
