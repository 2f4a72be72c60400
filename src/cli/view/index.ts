// `tautline view`
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, Failure, failureOf } from '../failure';
import { Changes } from './changes';
import { readDocument } from './document';
import { readPlayground } from './playground';

const LOOPBACK = '127.0.0.1';
/** A site that points its own name at this computer would otherwise be let read the file. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const HEADERS = { 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff', 'Cross-Origin-Resource-Policy': 'same-origin' };

function send(response: ServerResponse, status: number, body: string | Uint8Array, type = 'text/plain; charset=utf-8'): void {
  response.writeHead(status, { 'Content-Type': type }).end(body);
}

async function sendDocument(response: ServerResponse, path: string): Promise<void> {
  try {
    send(response, 200, JSON.stringify(await readDocument(path)), 'application/json');
  } catch (error) {
    send(response, 500, failureOf(path, error).message);
  }
}

export async function view(path: string, { port = 0 }: { port?: number }): Promise<void> {
  await readDocument(path);
  const playground = readPlayground();
  const changes = new Changes();

  function answer({ headers, method, url = '' }: IncomingMessage, response: ServerResponse): void {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const [route] = url.split('?');
    const asset = playground.get(route === '/' ? '/index.html' : route);
    if (!OWN_HOST.test(headers.host ?? '')) send(response, 403, `Open this page at ${LOOPBACK} or localhost.`);
    else if (method !== 'GET' && method !== 'HEAD') send(response.setHeader('Allow', 'GET, HEAD'), 405, 'Nothing here can be changed.');
    else if (route === '/changes') changes.tell(response);
    else if (route === '/file') void sendDocument(response, path);
    else if (asset) send(response, 200, asset.bytes, asset.type);
    else send(response, 404, 'There is no such page.');
  }

  const server = createServer(answer).listen(port, LOOPBACK);
  await once(server, 'listening').catch((error: unknown) => {
    throw codeOf(error) === 'EADDRINUSE' ? new Failure(`port ${port} is in use. Give another, or leave out --port.`) : failureOf(`port ${port}`, error);
  });
  changes.watch(path);
  console.log(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?file`);
  console.error('%s', `Open that address in a browser. The page follows ${path} as you save it. Ctrl+C stops.`);
}
