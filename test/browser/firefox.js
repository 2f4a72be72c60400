// Playwright drives only its own build of Firefox, so this just opens a page in the installed one. The page posts what it finds.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './chromium.js';

/** Firefox calls home at every start. With the page's own server as its proxy, nothing leaves the machine. */
function preferencesFor({ hostname, port }) {
  const proxies = ['http', 'ssl'].flatMap((scheme) => [
    [`network.proxy.${scheme}`, hostname],
    [`network.proxy.${scheme}_port`, Number(port)],
  ]);
  const off = ['network.proxy.failover_direct', 'network.proxy.allow_bypass', 'network.captive-portal-service.enabled', 'network.connectivity-service.enabled'];
  return [['network.proxy.type', 1], ...proxies, ['network.dns.disabled', true], ['dom.max_script_run_time', 0], ...off.map((name) => [name, false])];
}

/** Returns `ended`, which rejects if it quits by itself, and `close`. */
export function openInFirefox(url) {
  const profile = mkdtempSync(join(tmpdir(), 'tautline-firefox-'));
  const lines = preferencesFor(new URL(url)).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const flags = ['--headless', '--no-remote', '--profile', profile, url];
  const firefox = spawn(findProgram(['firefox-esr', 'firefox']), flags, { stdio: 'ignore', env: { ...process.env, HOME: profile } });
  const exit = once(firefox, 'exit');
  return {
    ended: exit.then(([code]) => Promise.reject(new Error(`Firefox quit with code ${code}.`))),
    async close() {
      firefox.kill();
      await exit;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
