// The motion of the links that sensors are on. An acceleration is the change of a velocity between two samples.
import type { World } from '../../../index';
import { compose, type Frame } from '../../frames';
import type { Mount } from '../../mjcf/model';
import type { Rig } from '../rig';
import type { Carrier, Carriers } from '../transmissions/carriers';
import { Vector } from '../transmissions/vector';

/** Of a link's centre of mass, and of its spin, along the world's axes. */
interface Accelerations {
  linear: Vector;
  angular: Vector;
  lastVelocity: Vector;
  lastSpin: Vector;
}

const [arm, spare] = [new Vector(), new Vector()];

/** A frame on a link. Each method writes into a vector, along the world's axes, and returns it. */
export class Spot {
  constructor(
    readonly carrier: Carrier,
    readonly frame: Frame,
  ) {}

  position(into: Vector): Vector {
    return this.carrier.toWorld(into.copy(this.frame.position)).add(this.carrier.origin);
  }

  velocity(into: Vector): Vector {
    const { carrier } = this;
    return into.copy(carrier.velocity).addCross(carrier.spin, this.position(arm).add(carrier.centre, -1));
  }

  /** Less gravity, as an accelerometer feels it. */
  acceleration({ linear, angular }: Accelerations, into: Vector): Vector {
    const { spin, centre, world } = this.carrier;
    this.position(arm).add(centre, -1);
    return into
      .copy(linear)
      .add(world.gravity, -1)
      .addCross(angular, arm)
      .addCross(spin, spare.set(0, 0, 0).addCross(spin, arm));
  }

  /** Turns a vector from its own axes to the world's, in place. */
  toWorld(vector: Vector): Vector {
    const { quaternion } = this.frame;
    return this.carrier.toWorld(vector.rotate(quaternion, quaternion.w));
  }

  toLocal(vector: Vector): Vector {
    const { quaternion } = this.frame;
    return this.carrier.toLocal(vector).rotate(quaternion, quaternion.w, -1);
  }
}

export class Motions {
  private readonly used = new Set<Carrier>();
  private readonly tracked = new Map<Carrier, Accelerations>();
  private readonly samples: (Accelerations & { carrier: Carrier })[] = [];
  private readonly world: World;
  private lastTick = 0;

  constructor(
    private readonly rig: Rig,
    private readonly carriers: Carriers,
  ) {
    this.world = rig.world;
  }

  /** `measure` keeps it up to date. */
  spot(mount: Mount): Spot {
    const carrier = this.carriers.of(mount.body);
    this.used.add(carrier);
    return new Spot(carrier, compose(this.rig.members[mount.body].frame, mount));
  }

  /** `sample` keeps them up to date. */
  accelerationsOf({ carrier }: Spot): Accelerations {
    const known = this.tracked.get(carrier);
    if (known) return known;
    const own = { carrier, linear: new Vector(), angular: new Vector(), lastVelocity: new Vector(), lastSpin: new Vector() };
    this.tracked.set(carrier, own);
    // As in MuJoCo, a mocap body has no acceleration.
    if (carrier.body.type === 'dynamic') this.samples.push(own);
    return own;
  }

  measure(): void {
    for (const carrier of this.used) if (!carrier.body.removed) carrier.measure();
  }

  /** The accelerations become their means since the last sample, or 0 if the world has not gone on since. */
  sample(): void {
    const { samples, world } = this;
    if (samples.length === 0) return;
    const rate = world.tickCount > this.lastTick ? 1 / (world.fixedDt * (world.tickCount - this.lastTick)) : 0;
    this.lastTick = world.tickCount;
    for (let i = 0; i < samples.length; i++) {
      const { carrier, linear, angular, lastVelocity, lastSpin } = samples[i];
      if (carrier.body.removed) continue;
      const { velocity, spin } = carrier.measure();
      linear.copy(velocity).add(lastVelocity, -1).scale(rate);
      angular.copy(spin).add(lastSpin, -1).scale(rate);
      lastVelocity.copy(velocity);
      lastSpin.copy(spin);
    }
  }
}

/** Writes one sensor's numbers. */
export type Reader = (data: Float64Array, at: number) => void;
