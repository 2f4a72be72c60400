#!/usr/bin/env node
// The `tautline` command: its arguments, its help and its exit codes.
import { readFileSync } from 'node:fs';
import { Command, CommanderError, Option } from 'commander';
import { collect, port, seconds, wholeNumber } from './arguments';
import { check } from './check';
import { BAD_USAGE, isClosedPipe, report } from './failure';
import { run } from './run';
import { FORMATS } from './run/formats';
import { view } from './view';

const FILE = 'a scene in YAML or JSON, a script that ends in .lua, or a serialized world';
const EPILOGUE = `
Examples:
  tautline run pendulum.yaml --time 5 --output pendulum.csv
  tautline run orbits.lua --every 0.5 --only moon --format jsonl
  tautline check scenes/*.yaml
  tautline view pendulum.yaml

Exit codes: 0 for success, 1 for a fault in a file or in reading or writing one, 2 for wrong arguments.`;

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as { version: string };

const program = new Command('tautline')
  .description('Runs, checks and shows physics scenes and Lua scripts, and serves environments for learning.')
  .version(version)
  .addHelpText('after', EPILOGUE)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

program
  .command('run')
  .description('step a file with no window, and write the trajectories')
  .argument('<file>', FILE)
  .option('-t, --time <seconds>', 'how long to simulate', seconds, 10)
  .option('-e, --every <seconds>', 'the time between samples (default: one tick)', seconds)
  .option('-o, --output <file>', 'write to this file, once the run has succeeded (default: standard output)')
  .addOption(new Option('-f, --format <format>', "CSV or JSON lines (default: by the output's extension, or csv)").choices(FORMATS))
  .option('--only <name>', 'record only this particle, body or assembly; may be repeated', collect)
  .option('--bom', 'begin CSV with a byte-order mark, which Excel needs for names beyond ASCII')
  .option('--seed <number>', "of a script's math.random (default: 0)", wholeNumber)
  .option('--no-progress', 'show no progress bar')
  .action(run);

program.command('check').description('load each file, and say what is wrong with it').argument('<files...>', FILE).action(check);

program
  .command('view')
  .description('serve the playground with a file on this computer, and reload when the file changes')
  .argument('<file>', FILE)
  .option('-p, --port <number>', 'the port on 127.0.0.1 (default: any free one)', port)
  .action(view);

program
  .command('env')
  .description('serve an environment for reinforcement learning to another program, over standard input and output')
  .argument('<task>', 'a name such as CartPole or Hopper-v5, or the path of a module whose default export makes a task')
  // Imported here, so that the other commands do not load it.
  .action(async (task: string) => (await import('./env')).env(task));

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error) => {
  if (!isClosedPipe(error)) process.exitCode = 1;
});
process.stderr.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else report(error);
}
