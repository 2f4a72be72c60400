import type { Joint } from '../../index';
import { between } from '../../input/checks';
import { addJointAfter, orderJoints, readJoint, writeJoint } from '../../inside';
import { DataFault, type JointData, type Path } from '../data';
import type { Loading } from './loading';

const amount = between(-1e30, 1e30);

/** A joint that follows another is made after that one, and then takes its own place in the list. */
export function addJoints(loading: Loading, list: readonly JointData[] = []): void {
  const places = new Map(list.flatMap(({ name }, place) => (name === undefined ? [] : [[name, place]])));
  const made: (Joint | undefined)[] = list.map(() => undefined);
  const addAt = (place: number, depth: number): Joint => {
    const { after } = list[place];
    const before = typeof after === 'string' ? places.get(after) : typeof after === 'object' && after && 'joint' in after ? after.joint : after;
    // No sequence is longer, so this also ends a cycle.
    if (typeof before === 'number' && before in list && !made[before] && depth < 3) addAt(before, depth + 1);
    return (made[place] ??= loading.addAt('joint', place, list[place], (data, path) => addJoint(loading, data, path)));
  };
  orderJoints(
    loading.world,
    list.map((_, place) => made[place] ?? addAt(place, 0)),
  );
}

function addJoint(loading: Loading, { a: first, b: second, after, nearPosition = 0, integral = 0, ...options }: JointData, path: Path): Joint {
  const { world } = loading;
  const a = first === undefined || first === null ? null : loading.member('body', first, [...path, 'a']);
  const b = loading.member('body', second, [...path, 'b']);
  const before = after === undefined || after === null ? null : loading.member('joint', after, [...path, 'after']);
  const areChained = [options, before ?? options].every(({ type }) => type === 'hinge' || type === 'slider');
  if (after !== undefined && !(areChained && (!before || (before.a === a && before.b === b && readJoint(world, before).sequence.at(-1) === before)))) {
    throw new DataFault([...path, 'after'], 'Only a hinge or a slider can follow another, which must have the same a and b, and no other that follows it.');
  }
  const joint = after === undefined ? world.addJoint(a, b, options) : addJointAfter(world, before, a, b, options);
  writeJoint(world, joint, { nearPosition: amount(nearPosition, 'addJoint', 'nearPosition'), integral: amount(integral, 'addJoint', 'integral') });
  return joint;
}
