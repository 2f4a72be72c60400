// The pose and the motion of a link, and of the frames that are fixed to it.
import type { Body, Vec3, World } from '../../../index';
import { measureBody } from '../../../inside';
import { compose, type Frame } from '../../frames';
import type { Mount } from '../../mjcf/model';
import type { Rig } from '../rig';
import { Vector } from './vector';

const motion = new Float64Array(13);
const turned = new Vector();

/** All that is measured is taken this far ahead, at its present speed. It is 0 except while the forces of a tick are worked out. */
export interface Outlook {
  seconds: number;
}

/** A link. Its vectors are along the world's axes, as of the last `measure`. */
export class Carrier {
  readonly origin = new Vector();
  readonly centre = new Vector();
  /** Of its centre of mass. */
  readonly velocity = new Vector();
  readonly spin = new Vector();
  private readonly axis = new Vector();
  private w = 1;
  private readonly localCentre: Vec3;

  /** `index` is in the links of its rig. */
  constructor(
    readonly world: World,
    readonly body: Body,
    readonly index: number,
    readonly parent: Carrier | undefined,
    private readonly outlook: Outlook,
  ) {
    this.localCentre = body.centerOfMass;
  }

  measure(): this {
    measureBody(this.world, this.body, motion);
    this.origin.set(motion[0], motion[1], motion[2]);
    this.axis.set(motion[3], motion[4], motion[5]);
    this.w = motion[6];
    this.velocity.set(motion[7], motion[8], motion[9]);
    this.spin.set(motion[10], motion[11], motion[12]);
    this.toWorld(this.centre.copy(this.localCentre)).add(this.origin);
    if (this.outlook.seconds > 0) this.drift(this.outlook.seconds);
    return this;
  }

  private drift(seconds: number): void {
    const { axis, spin, w } = this;
    turned
      .copy(axis)
      .add(spin, (w * seconds) / 2)
      .addCross(spin, axis, seconds / 2);
    this.w -= (spin.dot(axis) * seconds) / 2;
    const inverse = 1 / Math.sqrt(turned.dot(turned) + this.w * this.w);
    this.w *= inverse;
    axis.copy(turned).scale(inverse);
    this.toWorld(this.origin.copy(this.localCentre)).scale(-1).add(this.centre.add(this.velocity, seconds));
  }

  /** Turns a vector from its own axes to the world's, in place. */
  toWorld(vector: Vector): Vector {
    return vector.rotate(this.axis, this.w);
  }

  toLocal(vector: Vector): Vector {
    return vector.rotate(this.axis, this.w, -1);
  }
}

/** A frame on a link, such as a site. */
export class Marker {
  /** In the world, as of the last `measure`. */
  readonly point = new Vector();

  constructor(
    readonly carrier: Carrier,
    readonly frame: Frame,
  ) {}

  measure(): this {
    const { carrier } = this;
    carrier.measure().toWorld(this.point.copy(this.frame.position)).add(carrier.origin);
    return this;
  }

  /** Turns a vector from its own axes to the world's, in place. */
  toWorld(vector: Vector): Vector {
    const { quaternion } = this.frame;
    return this.carrier.toWorld(vector.rotate(quaternion, quaternion.w));
  }
}

export class Carriers {
  /** One for each link. The world's is the first. */
  readonly all: Carrier[] = [];
  readonly outlook: Outlook = { seconds: 0 };
  private readonly byBody = new Map<Body, Carrier>();

  constructor(private readonly rig: Rig) {
    for (const { body, parent } of rig.links) {
      const carrier = new Carrier(rig.world, body, this.all.length, this.all.at(parent), this.outlook);
      this.all.push(carrier);
      this.byBody.set(body, carrier);
    }
  }

  /** `body` is an index in the model's bodies. */
  of(body: number): Carrier {
    return this.byBody.get(this.rig.members[body].body) as Carrier;
  }

  /** Also for a body that the user has added, which is no link, and so counts as the world's. */
  holding(body: Body): Carrier {
    return this.byBody.get(body) ?? new Carrier(this.rig.world, body, 0, undefined, this.outlook);
  }

  mark(mount: Mount): Marker {
    return new Marker(this.of(mount.body), compose(this.rig.members[mount.body].frame, mount));
  }
}
