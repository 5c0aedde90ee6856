import { onStopSignal } from './signals.js';
import { startServer, type ServerOptions } from './start-server.js';

const SIGNAL_ECHO_MS = 1000;

export async function serve(options: ServerOptions): Promise<void> {
  const { url, close } = await startServer(options);
  const signalled = new Promise<void>(onStopSignal);
  console.log(`Inarow is at ${url}/ and its docs are at ${url}/docs`);

  await signalled;
  // A second signal ends it at once. But npm passes a signal on, so one Ctrl-C can arrive twice.
  setTimeout(() => onStopSignal(() => process.exit(1)), SIGNAL_ECHO_MS).unref();
  await close();
}
