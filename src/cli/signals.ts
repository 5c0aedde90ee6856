/** On Windows, where nothing sends SIGTERM, Ctrl-Break and a closing console ask a program to stop. */
const STOP_SIGNALS: NodeJS.Signals[] =
  process.platform === 'win32' ? ['SIGINT', 'SIGBREAK', 'SIGHUP'] : ['SIGINT', 'SIGTERM'];

/** Calls `listener` on each stop signal, instead of letting the signal end the process. */
export function onStopSignal(listener: () => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
}
