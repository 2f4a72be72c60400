// `tautline run`
import { setImmediate } from 'node:timers/promises';
import { wrongUsage } from '../failure';
import { type Simulation, simulate } from '../simulation';
import { readSource } from '../source';
import { chooseFormat, type Format, type FormatName } from './formats';
import { findOutput } from './output';
import { Progress } from './progress';
import { Recorder } from './recorder';

export interface RunOptions {
  time: number;
  every?: number;
  output?: string;
  format?: FormatName;
  only?: string[];
  bom?: boolean;
  seed?: number;
  progress: boolean;
}

/** Milliseconds of work between two looks at signals and at the progress bar. */
const LONGEST_STRETCH = 50;
/** Characters that are gathered for one write. */
const CHUNK_LENGTH = 64 * 1024;
/** Of a tick. A time that rounding has put this far past a whole number of them takes no further one. */
const TICK_TOLERANCE = 1e-6;

interface Plan {
  ticks: number;
  ticksPerSample: number;
}

function plan({ time, every = 0 }: RunOptions, fixedDt: number): Plan {
  const ticks = Math.max(0, Math.ceil(time / fixedDt - TICK_TOLERANCE));
  if (!Number.isSafeInteger(ticks)) throw wrongUsage(`--time ${time} is more ticks than can be counted.`);
  return { ticks, ticksPerSample: Math.max(1, Math.round(every / fixedDt)) };
}

/** The world steps only as the text is asked for, so a slow reader slows the run and fills no memory. */
async function* trajectories(simulation: Simulation, { ticks, ticksPerSample }: Plan, recorder: Recorder, format: Format, progress: Progress) {
  let [chunk, stretchStart] = [format.header, performance.now()];
  for (let tick = 0; tick <= ticks; tick++) {
    try {
      if (tick > 0) simulation.tick();
    } catch (error) {
      // The last samples before a script's error are the ones that explain it.
      yield chunk;
      throw error;
    }
    if (tick % ticksPerSample === 0 || tick === ticks) chunk += format.lines(recorder.sample());
    if (tick < ticks && chunk.length < CHUNK_LENGTH && performance.now() - stretchStart < LONGEST_STRETCH) continue;
    yield chunk;
    progress.update(tick);
    await setImmediate();
    [chunk, stretchStart] = ['', performance.now()];
  }
}

export async function run(path: string, options: RunOptions): Promise<void> {
  const format = chooseFormat(options);
  const output = findOutput(options.output, path);
  const source = await readSource(path);
  const progress = new Progress(options.progress && !output.isTerminal);
  const simulation = await simulate(source, { seed: options.seed, onPrint: (line) => progress.print(line) });
  const recorder = new Recorder(simulation.world, options.only);
  // A script may add the object later.
  if (source.kind !== 'script') recorder.assertNamesExist();
  const planned = plan(options, simulation.world.fixedDt);
  progress.start(planned.ticks);
  try {
    await output.write(trajectories(simulation, planned, recorder, format, progress));
  } finally {
    progress.stop();
  }
  if (recorder.isEmpty) console.error('%s', `warning: ${path} made no bodies or particles.`);
  for (const name of recorder.unseenNames) console.error('%s', `warning: no sample had an object named ${JSON.stringify(name)}.`);
}
