import type { AxesOptions, AxisName, Coupling, Joint } from '../../index';
import { between } from '../../input/checks';
import { addJointAfter, orderJoints, readJoint, writeCoupling, writeJoint } from '../../inside';
import { type AxisData, type CouplingData, DataFault, type JointData, type Path } from '../data';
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

function addJoint(loading: Loading, { a: first, b: second, after, nearPosition = 0, integral = 0, axes, ...given }: JointData, path: Path): Joint {
  const { world } = loading;
  const options = { ...given, axes: axes && optionsOfAxes(axes) };
  const a = first === undefined || first === null ? null : loading.member('body', first, [...path, 'a']);
  const b = loading.member('body', second, [...path, 'b']);
  const before = after === undefined || after === null ? null : loading.member('joint', after, [...path, 'after']);
  const areChained = [options, before ?? options].every(({ type }) => type === 'hinge' || type === 'slider');
  if (after !== undefined && !(areChained && (!before || (before.a === a && before.b === b && readJoint(world, before).sequence.at(-1) === before)))) {
    throw new DataFault([...path, 'after'], 'Only a hinge or a slider can follow another, which must have the same a and b, and no other that follows it.');
  }
  const joint = after === undefined ? world.addJoint(a, b, options) : addJointAfter(world, before, a, b, options);
  if (typeof integral !== 'number' && !options.motor?.orientation)
    throw new DataFault([...path, 'integral'], 'This must be a number, unless its motor has an orientation.');
  writeJoint(world, joint, checkState({ nearPosition, integral }, ''));
  for (const [name, axis] of Object.entries(axes ?? {}) as [AxisName, AxisData | string | undefined][]) {
    if (typeof axis === 'object') writeJoint(world, joint, checkState(axis, `axes.${name}.`), name);
  }
  return joint;
}

function checkState({ nearPosition = 0, integral = 0 }: Pick<JointData, 'nearPosition' | 'integral'>, prefix: string): Parameters<typeof writeJoint>[2] {
  const check = (value: number, field: string): number => amount(value, 'addJoint', prefix + field);
  return {
    nearPosition: check(nearPosition, 'nearPosition'),
    integral: typeof integral === 'number' ? check(integral, 'integral') : integral.map((part) => check(part, 'integral')),
  };
}

function optionsOfAxes(axes: NonNullable<JointData['axes']>): AxesOptions {
  const withoutState = (axis: AxisData): object => Object.fromEntries(Object.entries(axis).filter(([key]) => key !== 'nearPosition' && key !== 'integral'));
  return Object.fromEntries(Object.entries(axes).map(([name, axis]) => [name, typeof axis === 'object' ? withoutState(axis) : axis]));
}

export function addCoupling(loading: Loading, { terms, heldAt, integral = 0, ...options }: CouplingData, path: Path): Coupling {
  const coupling = loading.world.addCoupling(
    terms.map((term, i) => ({ ...term, joint: loading.member('joint', term.joint, [...path, 'terms', i, 'joint']) })),
    options,
  );
  if (heldAt !== undefined && !coupling.held)
    throw new DataFault([...path, 'heldAt'], 'Only a coupling with no limits, spring, damping, friction, armature or motor is held.');
  const check = (value: number, field: string): number => amount(value, 'addCoupling', field);
  writeCoupling(loading.world, coupling, { heldAt: heldAt === undefined ? undefined : check(heldAt, 'heldAt'), integral: check(integral, 'integral') });
  return coupling;
}
