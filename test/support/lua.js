import { readFileSync } from 'node:fs';
import { runLua } from 'tautline/lua';

export const G = 9.81;

export function ticks(world, count) {
  for (let tick = 0; tick < count; tick++) world.tick();
}

/** Loads a script and runs it for `count` ticks. An error in one is thrown, unless `options` has an `onError`. */
export async function run(source, count = 0, options = {}) {
  const onError = (error) => {
    throw error;
  };
  const script = await runLua(source, { name: 'test.lua', onError, ...options });
  ticks(script.world, count);
  return script;
}

/** The error with which loading fails. */
export const refusalOf = (source, options) =>
  run(source, 0, options).then(
    () => undefined,
    (error) => error,
  );

/** The Lua of a circle of radius 1 at the origin. Later fields replace earlier ones. */
export const circle = (fields = '') => `add_shape{shape = "circle", x = 0, y = 0, r = 1, ${fields}}`;

export const labText = (name) => readFileSync(new URL(`../../examples/labs/${name}.lua`, import.meta.url), 'utf8');
