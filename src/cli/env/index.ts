// `tautline env`
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { isatty } from 'node:tty';
import { fileURLToPath } from 'node:url';
import { Failure, wrongUsage } from '../failure';
import { isModule } from './is-module';

const [STDIN, STDOUT, STDERR] = [0, 1, 2];

/**
 * A user's code can write to descriptor 1 in ways that no patch of `console` would catch, and Node cannot move a descriptor. So it runs in a
 * child whose descriptor 1 is our standard error, and whose 3 is our standard output. No request passes through this process.
 */
async function serveInChild(task: string): Promise<void> {
  const program = fileURLToPath(new URL('env-child.js', import.meta.url));
  const child = spawn(process.execPath, [...process.execArgv, program, task], { stdio: [STDIN, STDERR, STDERR, STDOUT] });
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(name, () => child.kill(name));
  const [code, signal] = (await once(child, 'exit')) as [number, NodeJS.Signals | null];
  if (signal) throw new Failure(`${task}: the task was ended by ${signal}.`);
  process.exitCode = code;
}

export async function env(task: string): Promise<void> {
  if (isatty(STDIN) || isatty(STDOUT)) throw wrongUsage('env talks to a program in binary, so its input and output cannot be a terminal.');
  if (isModule(task)) return serveInChild(task);
  const { serve } = await import('./serve');
  await serve(task, process.stdout);
}
