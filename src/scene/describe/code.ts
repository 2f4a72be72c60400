import type { CustomShape, World } from '../../index';
import { describe } from '../../input/checks';
import { collidersOf, stateOf } from '../../inside';
import type { Code } from '../code';
import type { ColliderData, CustomShapeData } from '../data';
import { encodeUserData } from '../user-data';

export function describeCustom(call: string, key: string, shape: CustomShape): CustomShapeData {
  const state = stateOf(shape, call);
  if (state === undefined) return { type: 'custom', key };
  const refuse = (where: string, what: string): never => {
    throw new TypeError(`${call}: a file cannot hold shapes.${key}, because its ${where} is ${what}.`);
  };
  return { type: 'custom', key, state: encodeUserData(state, 'state', { refer: () => undefined, count: () => undefined, refuse }) };
}

export function describeColliders(world: World, call: string, { colliders = new Map() }: Code): ColliderData[] {
  return collidersOf(world).map(({ a, b, collider }) => {
    const key = [...colliders.keys()].find((other) => colliders.get(other) === collider);
    if (key !== undefined) return { a, b, key };
    const fix = 'Give it a key, as in { colliders: { mine } }, and load with the same.';
    throw new TypeError(`${call}: a file cannot hold a collider, which is a function, and there is one for ${describe(a)} and ${describe(b)}. ${fix}`);
  });
}
