/** Ends the work for a request whose client has disconnected. It is no fault, so it is neither logged nor answered. */
export function clientLeft(): DOMException {
  return new DOMException('The client has left.', 'AbortError');
}
