// The training command: its arguments, its help and its exit codes. Run it by `npm run train -- --help`.
import { availableParallelism } from 'node:os';
import process from 'node:process';
import { Argument, Command, CommanderError, InvalidArgumentError } from 'commander';
import { FIRST_CHECK_SEED } from '../learn.js';
import { settingsOf, TASKS } from '../tasks.js';
import { readPolicyFile } from './files.js';
import { scoreSaved, train } from './run.js';

const [FAULT, BAD_USAGE, SHORT_OF_TARGET] = [1, 2, 3];
const EPILOGUE = `
Examples:
  npm run train -- Quadruped
  npm run train -- Hopper-v5 --model hopper.xml --target 3000 --minutes 30
  npm run train -- score runs/Hopper-v5-0.json --model hopper.xml

Exit codes: 0 for success, 1 for a fault in a file or a worker, 2 for wrong arguments, 3 if a limit came before the target.`;

const numberThat = (isAllowed, description) => (text) => {
  if (text.trim() !== '' && Number.isFinite(Number(text)) && isAllowed(Number(text))) return Number(text);
  throw new InvalidArgumentError(`It must be ${description}.`);
};
const anyNumber = numberThat(() => true, 'a number');
const positive = numberThat((number) => number > 0, 'a number above 0');
const whole = (least, most) => numberThat((n) => Number.isInteger(n) && n >= least && n <= most, `a whole number from ${least} to ${most}`);

const program = new Command('npm run train --')
  .description('Trains linear policies by Augmented Random Search, and scores them. With no command, it is "learn".')
  .addHelpText('afterAll', EPILOGUE)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

const addCommand = (name, options) =>
  program
    .command(name, options)
    .option('-m, --model <file>', 'the MJCF file of a v5 task')
    .option('-w, --workers <count>', 'threads, which change only the speed', whole(1, 256), Math.min(availableParallelism(), 256))
    .option('-e, --episodes <count>', 'episodes of the final score', whole(1, FIRST_CHECK_SEED / 100), 100);

function requireModel(task, model, command) {
  if (task.endsWith('-v5') && !model) command.error(`error: ${task} needs --model, with your copy of Gymnasium's MJCF file.`);
  if (!task.endsWith('-v5') && model) command.error(`error: ${task} is built in, and takes no --model.`);
}

const learning = addCommand('learn', { isDefault: true })
  .description('train a policy from scratch, and write it and its learning curve')
  .addArgument(new Argument('<task>', 'what to learn').choices(Object.keys(TASKS)))
  .option('-o, --output <file>', 'the policy, with its curve beside it as .csv (default: runs/TASK-SEED.json)')
  .option('-s, --seed <number>', 'of the search', whole(0, Number.MAX_SAFE_INTEGER), 0)
  .option('--minutes <number>', 'stop after this long', positive, 10)
  .option('--steps <count>', 'stop after this many steps of the environment', positive)
  .optionsGroup('Options whose default depends on the task:')
  .option('-t, --target <return>', 'stop once the mean return is surely this high', anyNumber)
  .option('--no-target', 'go on to the limit, and never begin anew')
  .option('--directions <count>', 'random directions in an iteration', whole(1, 10_000))
  .option('--top <count>', 'how many of the best directions make the step', whole(1, 10_000))
  .option('--step-size <number>', 'how far a step moves the weights', positive)
  .option('--noise <number>', 'how far a trial moves them', positive)
  .option('--horizon <steps>', 'cut the episodes of training here', whole(1, 1e6))
  .option('--patience <steps>', 'begin anew if this many steps gain less than 10%', positive)
  .action(async (task, { model, workers, episodes, output, minutes, steps, ...given }) => {
    requireModel(task, model, learning);
    const settings = { ...settingsOf(task), ...given };
    if (given.target === false) Object.assign(settings, { target: Infinity, patience: given.patience ?? Infinity });
    if (given.top > settings.directions) learning.error(`error: --top cannot be more than the ${settings.directions} directions.`);
    settings.top = Math.min(settings.top, settings.directions);
    output ??= `runs/${task}-${settings.seed}.json`;
    if (!output.endsWith('.json')) learning.error('error: --output must end in .json.');
    const isSolved = await train({ task, model, workers, episodes, output, minutes, steps }, settings);
    if (!isSolved && settings.target < Infinity) process.exitCode = SHORT_OF_TARGET;
  });

addCommand('score')
  .description('play a saved policy, and print its return')
  .argument('<policy>', 'a JSON file that "learn" wrote')
  .action(async (path, options, command) => {
    const { task, policy } = readPolicyFile(path);
    requireModel(task, options.model, command);
    await scoreSaved({ ...options, task, path }, policy);
  });

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else {
    console.error(`error: ${error.message}`);
    process.exitCode = FAULT;
  }
}
