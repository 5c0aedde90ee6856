/** On Windows, where nothing sends SIGTERM, Ctrl-Break and a closing console ask a program to stop. */
const STOP_SIGNALS: NodeJS.Signals[] =
  process.platform === 'win32' ? ['SIGINT', 'SIGBREAK', 'SIGHUP'] : ['SIGINT', 'SIGTERM'];

/** Calls `listener` whenever the process is asked to stop, which then no longer ends it. */
export function onStopSignal(listener: () => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
}
