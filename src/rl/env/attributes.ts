// An environment's attributes by name, for callers in another thread or process.
import { describe, text, wrongType } from '../../input/checks';
import { nearest } from '../../input/options';
import type { Env } from './types';

type Holder = Record<string, unknown>;

export function attributeName(given: unknown, names: readonly string[], call: string): string {
  const name = text(given, call, 'name');
  if (names.includes(name)) return name;
  throw new RangeError(`${call}: the task has no attribute ${describe(name)}. Did you mean "${nearest(name, names)}"?`);
}

/** `own` holds those that every environment has. */
export function attributesOf(ofTask: unknown, own: Holder): Pick<Env, 'attributeNames' | 'methodNames' | 'call' | 'setAttr'> {
  if (typeof ofTask !== 'object' || ofTask === null) throw wrongType('makeEnv', 'task.attributes', 'an object', ofTask);
  const attributeNames = Object.freeze(Object.keys(ofTask).concat(Object.keys(own)));
  // By their descriptors, so that no getter runs.
  const methodNames = Object.freeze(attributeNames.filter((name) => typeof Object.getOwnPropertyDescriptor(ofTask, name)?.value === 'function'));
  const holderOf = (name: string, call: string): Holder => (Object.hasOwn(own, attributeName(name, attributeNames, call)) ? own : (ofTask as Holder));
  return {
    attributeNames,
    methodNames,
    call(name, ...args) {
      const holder = holderOf(name, 'call');
      if (methodNames.includes(name)) return (holder[name] as (...given: unknown[]) => unknown)(...args);
      if (args.length > 0) throw new TypeError(`call: ${name} is not a method, so it takes no arguments.`);
      return holder[name];
    },
    setAttr(name, value) {
      if (methodNames.includes(name) || !Reflect.set(holderOf(name, 'setAttr'), name, value)) throw new TypeError(`setAttr: ${name} cannot be set.`);
    },
  };
}
