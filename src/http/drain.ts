import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long running requests have to finish when the server stops. */
const GRACE_MS = 20_000;
const LOOK_EVERY_MS = 20;

/**
 * Returns the way to stop a server: it takes no new connections, and resolves when the running requests
 * have been answered. `isBusy` tells of work that goes on without a connection.
 */
export function prepareDrain(server: Server, isBusy: () => boolean): () => Promise<void> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  return async () => {
    server.close();
    const giveUpAt = performance.now() + GRACE_MS;
    while ((sockets.size > 0 || isBusy()) && performance.now() < giveUpAt) {
      await sleep(LOOK_EVERY_MS);
      server.closeIdleConnections();
      // Browsers open connections ahead of need, and Node does not count those as idle.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }
    server.closeAllConnections();
  };
}
