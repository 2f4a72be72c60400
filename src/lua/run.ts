/* global console */
import { World } from '../index';
import { callable, type Check, text, wholeBetween } from '../input/checks';
import { readOptions } from '../input/options';
import { liveWorld } from './api/checks';
import { Output } from './api/output';
import { screenSize, SQUARE_SCREEN } from './api/screen';
import type { Context } from './context';
import { LuaError } from './error';
import { luaLimits } from './limits';
import { Runtime } from './runtime';
import { Entities } from './scene/entities';
import { saveColors } from './scene/appearance';
import { Script } from './script';
import { Source } from './source';
import type { LuaOptions, LuaScript } from './types';
import { luaModule } from './vm/instance';
import { openLibraries } from './vm/libraries';
import { Machine } from './vm/machine';

const listener: Check<unknown> = (value, call, field) => (callable(value, call, field), value);

const OPTIONS = {
  world: liveWorld,
  name: text,
  seed: wholeBetween(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  screen: screenSize,
  maxInstructions: wholeBetween(1000, 2e9),
  onPrint: listener,
  onPlot: listener,
  onError: listener,
};

const printLine = (line: string): void => console.log('%s', line);
const printError = (error: LuaError): void => console.error('%s', `${error.message} (The script has stopped.)`);

function undoerOf(world: World): () => void {
  const [snapshot, restoreColors] = [world.snapshot(), saveColors(world)];
  return () => {
    world.restore(snapshot);
    restoreColors();
  };
}

/**
 * Loads a script, which then runs in every tick of its world. Bytes are UTF-8, or UTF-16 with a byte-order mark.
 * If loading fails, it rejects with a {@link LuaError} and leaves a given world as it was.
 */
export async function runLua(source: string | Uint8Array, options?: LuaOptions): Promise<LuaScript> {
  const module = await luaModule();
  const given = readOptions(OPTIONS, options, 'runLua') as LuaOptions;
  const { name = 'script', seed = 0, maxInstructions = luaLimits.instructions, onPrint = printLine, onPlot = () => undefined, onError = printError } = given;
  const code = new Source(source, name);
  const machine = new Machine(module, name, maxInstructions);
  const world = given.world ?? new World();
  const context: Context = { world, source: code, machine, stack: machine.stack, entities: new Entities(world, machine.stack) };
  const undo = given.world ? undoerOf(world) : () => world.dispose();
  let runtime!: Runtime;
  try {
    machine.run(() => {
      openLibraries(machine, seed);
      runtime = new Runtime(context, new Output(context, onPrint, onPlot), given.screen ?? SQUARE_SCREEN);
      runtime.load();
    });
  } catch (error) {
    if (!world.disposed) undo();
    throw error instanceof LuaError ? code.explain(error) : error;
  }
  return new Script(context, runtime, onError);
}
