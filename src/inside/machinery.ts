// Changes that a robot makes before every tick. They skip the checks of the API, keep the forces that the solver starts from, and allocate next to nothing.
import { type Body, type Coupling, Joint, Vec3, type World } from '../index';
import { ZERO } from '../math/vec3';
import type { Core } from '../world/core';
import type { Coordinate } from '../world/joints/coordinate';
import { coreOf } from './open';

type Parts = Pick<Vec3, 'x' | 'y' | 'z'>;

function coordinateOf({ joints, couplings }: Core, owner: Joint | Coupling): Coordinate {
  return (owner instanceof Joint ? joints : couplings).entries[owner.index].coordinate;
}

/** The motor of a joint or a coupling. */
export class MotorLine {
  private readonly coordinate: Coordinate;

  constructor(world: World, owner: Joint | Coupling) {
    this.coordinate = coordinateOf(coreOf(world), owner);
  }

  get target(): number {
    return this.coordinate.get('target');
  }

  get effort(): number {
    return this.coordinate.get('effort');
  }

  aim(target: number): void {
    const { owner, record } = this.coordinate;
    owner.kernel.call.setMotorTarget(record, target);
  }

  /** It must have gains, with no `i`. Its integral then stays as it is, and so is a `constant` effort. */
  tune(p: number, d: number, maxEffort: number, constant: number): void {
    const { owner, record } = this.coordinate;
    const { joints } = owner.kernel;
    joints.set(record, 'p', p);
    joints.set(record, 'd', d);
    joints.set(record, 'maxEffort', maxEffort);
    joints.set(record, 'integral', constant);
  }
}

/** The coupling must have limits, even if they are infinite, so that it is never held. */
export function tuneCoupling(world: World, coupling: Coupling, field: 'stiffness' | 'restPosition' | 'low' | 'high', value: number): void {
  const { owner, record } = coordinateOf(coreOf(world), coupling);
  owner.kernel.joints.set(record, field, value);
}

/** How hard its limits pushed in the last tick that it spent in joint space. */
export function readLimitEffort(world: World, limited: Joint | Coupling): number {
  const { owner, record } = coordinateOf(coreOf(world), limited);
  return owner.kernel.joints.get(record, 'limitEffort');
}

/** One for each of its terms. */
export function setRatios(world: World, coupling: Coupling, ratios: ArrayLike<number>): void {
  coreOf(world).couplings.entries[coupling.index].setRatios(ratios);
}

/** Moves where a lone joint holds one of its bodies, to a point in the frame of that. */
export function moveAnchor(world: World, joint: Joint, side: 'A' | 'B', { x, y, z }: Parts): void {
  const entry = coreOf(world).joints.entries[joint.index];
  const { anchors, links, call } = entry.kernel;
  const frame = side === 'A' ? 'frameA' : 'frameB';
  const point = links.get(entry.id, side === 'A' ? 'pointA' : 'pointB');
  entry[frame] = Object.freeze({ position: new Vec3(x, y, z), quaternion: entry[frame].quaternion });
  anchors.setVector(point, 'localX', entry[frame].position.sub((side === 'A' ? entry.a : entry.b)?.centre ?? ZERO));
  call.placeAnchor(point);
}

/** As `applyForce` at its centre of mass, and `applyTorque`. */
export function pushBody(world: World, body: Body, force: Parts, torque: Parts): void {
  if (body.removed || !body.enabled) return;
  const { kernel, id, isDynamic } = coreOf(world).bodies.entries[body.index];
  if (!isDynamic) return;
  kernel.call.addForce(id, force.x, force.y, force.z);
  kernel.call.addTorque(id, torque.x, torque.y, torque.z);
}
