/** A request as it goes over the wire. Its body is `text`, or else `body` as JSON, and must be ASCII. */
export function rawRequest(method, path, { body, text = JSON.stringify(body) ?? '', token, headers } = {}) {
  const all = { Host: '127.0.0.1', 'Content-Type': 'application/json', 'Content-Length': text.length, ...headers };
  let head = `${method} ${path} HTTP/1.1\r\n`;
  for (const name in all) head += `${name}: ${all[name]}\r\n`;
  return `${head}${token ? `Authorization: Bearer ${token}\r\n` : ''}\r\n${text}`;
}

export function rawMove({ id }, row, col, options) {
  return rawRequest('POST', `/v1/games/${id}/moves`, { ...options, body: { row, col } });
}
