import { LinkFlag, NodeFlag } from '../bridge/kernel';
import { limits } from '../input/limits';
import { ZERO } from '../math/vec3';
import type { Core } from './core';
import type { Coupling } from './couplings/coupling';
import type { JointAxis } from './joints/axes';

/** Mechanical energy, in joules. Pinned and disabled things have none. */
export interface Energy {
  /** Of motion. */
  kinetic: number;
  /** Of height, measured from the origin, and of stretched springs. */
  potential: number;
}

/** Seconds a radian. The length of a quicker spring is mostly the solver's error, so its stretch is taken from its force. */
const QUICKEST = 1e-3;

export function measureEnergy({ kernel, particles, bodies, constraints, joints, couplings, settings }: Core): Energy {
  const { call, nodes, traits, links } = kernel;
  let kinetic = 0;
  let potential = 0;
  for (const { id } of [...particles.entries, ...bodies.entries]) {
    if (nodes.hasFlag(id, NodeFlag.Fixed | NodeFlag.Disabled)) continue;
    const mass = traits.get(id, 'mass');
    kinetic += 0.5 * mass * traits.getVector(id, 'velocityX').lengthSquared();
    potential -= mass * traits.get(id, 'gravityScale') * settings.gravity.dot(nodes.getVector(id, 'x'));
  }
  for (const { pose, spin, massProperties } of bodies.entries.filter(({ isEnabled, isDynamic }) => isEnabled && isDynamic)) {
    const { x, y, z } = pose.quaternion.inverse().rotate(spin);
    const [xx, yy, zz, xy, yz, zx] = massProperties.inertia;
    kinetic += 0.5 * (xx * x * x + yy * y * y + zz * z * z) + xy * x * y + yz * y * z + zx * z * x;
  }
  for (const { id } of constraints.entries) {
    const compliance = links.get(id, 'compliance');
    const [a, b] = [links.get(id, 'a'), links.get(id, 'b')];
    if (compliance === 0 || nodes.hasFlag(a, NodeFlag.Disabled) || nodes.hasFlag(b, NodeFlag.Disabled)) continue;
    const isStiff = compliance < QUICKEST * QUICKEST * Math.max(nodes.get(a, 'inverseMass') + nodes.get(b, 'inverseMass'), 1 / limits.mass);
    const stretch = isStiff ? call.wholeTension(id) * compliance : call.linkLength(id) - links.get(id, 'restLength');
    if (stretch > 0 || !links.hasFlag(id, LinkFlag.Slack)) potential += (0.5 * stretch * stretch) / compliance;
  }
  const addAxis = ({ stiffness, armature, position, restPosition, velocity }: JointAxis | Coupling): void => {
    kinetic += 0.5 * armature * velocity * velocity;
    potential += 0.5 * stiffness * (position - restPosition) * (position - restPosition);
  };
  for (const { handle, terms } of couplings.entries) if (terms.every(({ joint: { a, b } }) => a?.enabled !== false && b.enabled)) addAxis(handle);
  for (const { a, b, handle, freeAxes } of joints.entries) {
    if (a?.isEnabled === false || !b.isEnabled || !(a?.isDynamic === true || b.isDynamic)) continue;
    const { type, stiffness, armature, position, restPosition, swing, velocity } = handle;
    if (type === 'generic') for (const name of freeAxes) addAxis(handle.axes[name]);
    kinetic += 0.5 * armature * (type === 'ball' ? b.spin.sub(a?.spin ?? ZERO).lengthSquared() : velocity * velocity);
    potential += 0.5 * stiffness * ((position - restPosition) * (position - restPosition) + swing * swing);
  }
  return { kinetic, potential };
}
