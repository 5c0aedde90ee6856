/** The baselines: servers that answer a JSON body with itself. */
import { createServer } from 'node:http';
import express from 'express';
import { createHttpServer } from '../../../dist/http/server.js';

const echoApp = () => express().post('/', express.json(), (request, response) => response.json(request.body));

const SERVERS = {
  express: () => createServer(echoApp()),
  tuned() {
    const app = echoApp().disable('etag').disable('x-powered-by');
    return createHttpServer(app).on('request', app);
  },
  bare: () =>
    createServer((request, response) => {
      let text = '';
      request.on('data', (chunk) => (text += chunk));
      request.on('end', () => {
        response.setHeader('Content-Type', 'application/json').end(JSON.stringify(JSON.parse(text)));
      });
    }),
};

const server = SERVERS[process.argv[2]]();
server.listen(0, '127.0.0.1', () => console.log(`127.0.0.1:${server.address().port}`));
