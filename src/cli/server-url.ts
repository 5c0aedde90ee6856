import { InvalidArgumentError } from 'commander';

/** Reads the address of a server to call. As with curl, `127.0.0.1:3000` means http. */
export function serverUrl(text: string): string {
  const address = text.includes('://') ? text.trim() : `http://${text.trim()}`;
  // A bare number would pass for an IP address, though a port is surely meant.
  const url = URL.canParse(address) && !/^\d+$/.test(text) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username !== '' || url.password !== '') {
    throw new InvalidArgumentError('It must be an http or https address with no password, such as 127.0.0.1:3000.');
  }
  return (url.origin + url.pathname).replace(/\/+$/, '');
}
