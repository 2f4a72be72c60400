// Runs a script where there is no window, self, process, atob or TextDecoder: only the language and console.log.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';

runInNewContext(readFileSync(process.argv[2], 'utf8'), { console: { log: console.log } });
