// A real browser and a server for it. The tests of this folder are vitest files, run by `npm run test:browser`.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';

const EXECUTABLES = ['chromium', 'chromium-browser', 'google-chrome'];
// Without these, Chromium calls home at every start.
const FLAGS = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic', '--no-first-run'];
const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** The headers of a page that may share memory between threads. */
export const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** The first of these programs that is on PATH. The first name is that of its Debian package. */
export function findProgram(names) {
  const folders = process.env.PATH.split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`None of ${names.join(', ')} is on PATH. On Debian: apt-get install ${names[0]}.`);
  return path;
}

/** Starts the Chromium on PATH, headless. Returns Playwright's `Browser`. */
export const launchChromium = () => chromium.launch({ executablePath: findProgram(EXECUTABLES), args: FLAGS });

/** Opens `url` in a new page. `errors` keeps collecting its console errors and uncaught exceptions. */
export async function openPage(browser, url, pageOptions) {
  const page = await browser.newPage(pageOptions);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  await page.goto(url);
  return { page, errors };
}

/** Serves a folder on a free loopback port, with `headers` on every file. `url` ends in a slash, and `posted` is the first text that a page posts. */
export async function serve(folder, headers = {}) {
  let receive;
  const posted = new Promise((resolve) => (receive = resolve));
  const server = createServer(async (request, response) => {
    if (request.method === 'POST' && request.url === '/')
      return text(request)
        .then(receive)
        .then(() => response.end());
    // Parsing resolves every `..`, so the path stays inside the folder.
    const path = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
    try {
      const body = await readFile(join(folder, path));
      response.writeHead(200, { 'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream', ...headers }).end(body);
    } catch {
      // Chromium asks for an icon unbidden, and would log a 404 as the page's error.
      response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    posted,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
