// The transmissions of actuators that are neither one joint's position nor a tendon, as MuJoCo's documentation defines them ("Transmission").
import { angleOf } from '../../../math/trig';
import { Vec3 } from '../../../math/vec3';
import type { JointModel } from '../../mjcf/model';
import type { Carrier, Marker, Outlook } from './carriers';
import { SpatialTransmission } from './transmission';
import { TINY, Vector } from './vector';

const [spare, axis, u, v] = Array.from({ length: 4 }, () => new Vector());

/** The six numbers of a gear: a force and a torque. */
const splitGear = (gear: readonly number[]): Vec3[] => [Vec3.from(gear.slice(0, 3)), Vec3.from(gear.slice(3))];

/** Turns the axis part of a quaternion into its rotation vector, in place. */
function rotationVector(part: Vector, w: number): Vector {
  const { length } = part;
  return part.scale((w < 0 ? -2 : 2) * (length < TINY ? 1 : angleOf(Math.abs(w), length) / length));
}

/** A torque about an axis of the joint's body, or of its parent. Its length is the part of the joint's rotation vector along that axis. */
export class BallDrive extends SpatialTransmission {
  override readonly readsJoints = true;
  private readonly gear: Vec3;

  constructor(
    private readonly joint: JointModel,
    private readonly carrier: Carrier,
    gear: readonly number[],
    private readonly isInParent: boolean,
    private readonly qpos: Float64Array,
    private readonly outlook: Outlook,
  ) {
    super();
    [this.gear] = splitGear(gear);
  }

  protected trace(): number {
    const { qpos, carrier } = this;
    const parent = (carrier.parent as Carrier).measure();
    const at = this.joint.qposIndex;
    const half = carrier
      .measure()
      .toLocal(u.copy(carrier.spin).add(parent.spin, -1))
      .scale(this.outlook.seconds / 2);
    v.set(qpos[at + 1], qpos[at + 2], qpos[at + 3]);
    axis.copy(v).add(half, qpos[at]).addCross(v, half);
    const w = qpos[at] - v.dot(half);
    spare.copy(this.gear);
    if (this.isInParent) spare.rotate(axis, w, -1);
    this.twist(parent, carrier, carrier.toWorld(spare));
    return rotationVector(axis, w).dot(this.gear);
  }
}

/** A force along the world's axes at the body's origin, and a torque along the body's axes or the world's. It has no length. */
export class FreeDrive extends SpatialTransmission {
  private readonly gear: Vec3[];

  constructor(
    private readonly carrier: Carrier,
    gear: readonly number[],
    private readonly isInParent: boolean,
  ) {
    super();
    this.gear = splitGear(gear);
  }

  protected trace(): number {
    const { carrier, gear } = this;
    const world = carrier.measure().parent as Carrier;
    this.push(world, carrier, carrier.origin, spare.copy(gear[0]));
    this.twist(world, carrier, this.isInParent ? spare.copy(gear[1]) : carrier.toWorld(spare.copy(gear[1])));
    return 0;
  }
}

/** A force and a torque along the axes of a site, as of a propeller. It has no length. */
export class Thruster extends SpatialTransmission {
  private readonly gear: Vec3[];

  constructor(
    private readonly site: Marker,
    private readonly world: Carrier,
    gear: readonly number[],
  ) {
    super();
    this.gear = splitGear(gear);
  }

  protected trace(): number {
    const { site, world, gear } = this;
    this.push(world, site.carrier, site.measure().point, site.toWorld(spare.copy(gear[0])));
    this.twist(world, site.carrier, site.toWorld(spare.copy(gear[1])));
    return 0;
  }
}

/** The last link that carries both. */
function commonCarrier(a: Carrier, b: Carrier): Carrier {
  while (a !== b) [a, b] = a.index > b.index ? [a.parent as Carrier, b] : [a, b.parent as Carrier];
  return a;
}

/** Its length is a part of a site's pose in the frame of another. It acts only on the joints between the two. */
export class RelativeDrive extends SpatialTransmission {
  private readonly gear: Vec3[];
  private readonly common: Carrier;

  constructor(
    private readonly site: Marker,
    private readonly reference: Marker,
    gear: readonly number[],
  ) {
    super();
    this.gear = splitGear(gear);
    this.common = commonCarrier(site.carrier, reference.carrier);
  }

  protected trace(): number {
    const { site, reference, gear } = this;
    const common = this.common.measure();
    const force = reference.measure().toWorld(spare.copy(gear[0]));
    this.push(common, site.carrier, site.measure().point, force);
    this.push(reference.carrier, common, reference.point, force);
    const length = force.dot(site.point) - force.dot(reference.point);
    const torque = reference.toWorld(spare.copy(gear[1]));
    this.twist(reference.carrier, site.carrier, torque);
    // For axes u that turn into v by θ about n: Σ u × v = 2·sin θ·n, and Σ u·v = 1 + 2·cos θ.
    let trace = 0;
    axis.set(0, 0, 0);
    for (let i = 0; i < 3; i++) {
      v.copy(u.set(Number(i === 0), Number(i === 1), Number(i === 2)));
      axis.addCross(reference.toWorld(u), site.toWorld(v));
      trace += u.dot(v);
    }
    return length + rotationVector(axis, trace + 1).dot(torque);
  }
}

/** A rod from a pin on a crank to a slider that runs along the z of a site. Its length is the slider's place. */
export class SliderCrank extends SpatialTransmission {
  constructor(
    private readonly crank: Marker,
    private readonly slider: Marker,
    private readonly rod: number,
  ) {
    super();
  }

  protected trace(): number {
    const { crank, slider, rod } = this;
    spare.copy(crank.measure().point).add(slider.measure().point, -1);
    const along = spare.dot(slider.toWorld(axis.set(0, 0, 1)));
    spare.add(axis, -along);
    // A rod that is too short to reach the axis stands square to it.
    const run = Math.sqrt(Math.max(rod * rod - spare.dot(spare), 0));
    this.push(slider.carrier, crank.carrier, crank.point, axis.add(spare, run > 0 ? 1 / run : 0));
    return along - run;
  }
}
