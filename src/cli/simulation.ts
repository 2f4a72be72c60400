// A world from a file of any kind.
import type { World } from '../index';
import { LuaError, type LuaOptions, type LuaScript, runLua } from '../lua';
import { deserialize, type DeserializeOptions, loadScene, SceneError } from '../scene';
import { Failure, failureOf } from './failure';
import type { Source } from './source';

export interface Simulation {
  world: World;
  /** Throws a `Failure` if a script stops on an error. */
  tick(): void;
}

/** The errors of scenes and scripts begin with their file and line already. */
const explain = (path: string, error: unknown): Failure =>
  error instanceof SceneError || error instanceof LuaError ? new Failure(error.message) : failureOf(path, error);

type Options = Pick<LuaOptions, 'seed' | 'onPrint'> & DeserializeOptions;

export async function simulate({ path, kind, bytes }: Source, { exact, ...options }: Options): Promise<Simulation> {
  let script: LuaScript | undefined;
  let world: World;
  try {
    if (kind === 'script') script = await runLua(bytes, { ...options, name: path, onError: () => undefined });
    world = script?.world ?? (kind === 'world' ? deserialize(bytes, { exact }) : loadScene(bytes, { name: path }));
  } catch (error) {
    throw explain(path, error);
  }
  return {
    world,
    tick() {
      try {
        world.tick();
      } catch (error) {
        throw explain(path, error);
      }
      if (script?.error) throw explain(path, script.error);
    },
  };
}
