// What the builders of jointed figures share. A figure is laid out at size 1, upright, about the point that it stands on.
import { between } from '../input/checks';
import type { Checked } from '../input/options';
import { NO_ROTATION, Quat, type QuatLike, rotation } from '../math/quat';
import { Vec3, type Vec3Like, ZERO } from '../math/vec3';
import { point } from '../math/vectors';
import type { Assembly, Body, BodyOptions, Joint, JointOptions, World } from '../world';
import { BODY_PART_OPTIONS, type BuilderOptions } from './parts';

/** What the builders of jointed figures accept. `name` and `userData` go to the assembly, and the material to each of its bodies. */
export interface FigureOptions extends Omit<BuilderOptions, 'contactEvents'> {
  /** The point that it stands on, in metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** Its rotation about that point. Default: upright, with y up. */
  quaternion?: QuatLike;
}

type Finder<Part> = (label: string) => Part;

/** Makes a figure's own properties from its labelled parts, so that a loaded one gets them too. */
export type Equip<Extra> = (world: World, assembly: Assembly, length: number, body: Finder<Body>, joint: Finder<Joint>) => Extra;

/** Metres. */
export const figureSize = between(1e-3, 1e3);

export const FIGURE_OPTIONS = { ...BODY_PART_OPTIONS, position: point, quaternion: rotation, mass: between(1e-6, 1e9) };

/** Metres per second squared, for sizing motors and friction. A figure is as strong in any world. */
const GRAVITY = 9.81;

export class Figure {
  /** Newton-metres: its weight, at an arm of its size. */
  readonly moment: number;
  readonly quaternion: Quat;
  private readonly position: Vec3;
  private readonly material: Omit<BodyOptions, 'shape'>;

  constructor(
    private readonly world: World,
    private readonly assembly: Assembly,
    private readonly size: number,
    private readonly mass: number,
    { position = ZERO, quaternion = NO_ROTATION, ...material }: Omit<Checked<typeof FIGURE_OPTIONS>, 'mass' | 'name' | 'userData'>,
  ) {
    this.moment = mass * GRAVITY * size;
    this.position = position;
    this.quaternion = quaternion;
    this.material = material;
  }

  /** A capsule between the centres of its caps. `share` is that of the figure's mass. */
  limb(label: string, share: number, radius: number, from: Vec3Like, to: Vec3Like): Body {
    const along = Vec3.from(to).sub(from);
    const { x, y, z } = along.scale(Math.sign(along.y) || 1).normalize();
    const shape = { type: 'capsule', radius: radius * this.size, length: along.length() * this.size } as const;
    return this.add(label, share, Vec3.from(from).lerp(to, 0.5), Quat.from([z, 0, -x, 1 + y]), { shape });
  }

  box(label: string, share: number, edges: Vec3Like, centre: Vec3Like, type?: BodyOptions['type']): Body {
    return this.add(label, share, centre, NO_ROTATION, { type, shape: { type: 'box', size: Vec3.from(edges).scale(this.size) } });
  }

  join(label: string, a: Body, b: Body, anchor: Vec3Like, axis: Vec3Like, options: JointOptions): Joint {
    const joint = this.world.addJoint(a, b, { ...options, anchor: this.place(anchor), axis: this.quaternion.rotate(axis) });
    this.assembly.label(label, joint);
    return joint;
  }

  /** Gives it what its builder adds to the parts. */
  finish<Extra>(equip: Equip<Extra>): Extra {
    const part = this.assembly.part.bind(this.assembly);
    return equip(this.world, this.assembly, this.size, part as Finder<Body>, part as Finder<Joint>);
  }

  private add(label: string, share: number, centre: Vec3Like, turn: Quat, options: BodyOptions): Body {
    const body = this.world.addBody({
      ...this.material,
      ...options,
      mass: share * this.mass,
      position: this.place(centre),
      quaternion: this.quaternion.multiply(turn),
    });
    this.assembly.label(label, body);
    return body;
  }

  private place(local: Vec3Like): Vec3 {
    return this.quaternion.rotate(local).scale(this.size).add(this.position);
  }
}

/** Sets the target of a joint's motor, unless the user has removed either. */
export function aim(joint: Joint, target: number): void {
  const motor = joint.removed ? undefined : joint.motor;
  if (motor) motor.target = target;
}
