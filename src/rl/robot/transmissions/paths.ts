// A spatial tendon. For the solver, each straight stretch between two bodies is a distance joint.
import type { Joint } from '../../../index';
import { moveAnchor } from '../../../inside';
import type { Leg as LegModel } from '../../mjcf/model';
import type { Carriers, Marker } from './carriers';
import { SpatialTransmission, type Sum } from './transmission';
import { Vector } from './vector';
import { Wrap } from './wrapping';

interface Leg {
  from: Marker;
  to: Marker;
  wrap: Wrap | undefined;
  share: number;
  /** As of the last `measure`. */
  length: number;
  /** If it wraps: the joints from the obstacle to those of its ends that are on other links. */
  stays: { joint: Joint; end: Marker; tangent: Vector }[];
}

const spare = new Vector();

export class Path extends SpatialTransmission {
  private readonly legs: Leg[];
  private joints: Sum | undefined = undefined;

  constructor(legs: readonly LegModel[], carriers: Carriers) {
    super();
    this.legs = legs.map(({ from, to, obstacle, share }) => {
      const wrap = obstacle && new Wrap(carriers.mark(obstacle), obstacle.radius, obstacle.isCylinder, obstacle.side && carriers.mark(obstacle.side));
      return { from: carriers.mark(from), to: carriers.mark(to), wrap, share, length: 0, stays: [] };
    });
  }

  /** Whether it has joints that `follow` must move before each tick. */
  get slides(): boolean {
    return this.legs.some(({ stays }) => stays.length > 0);
  }

  sum(): Sum {
    if (this.joints) return this.joints;
    const sum: Sum = (this.joints = { ratios: new Map<Joint, number>(), offset: 0, couplings: [] });
    this.measure();
    for (const { from, to, wrap, share, length, stays } of this.legs) {
      const base = wrap?.centre ?? from;
      const ends = [from, to].filter(({ carrier }) => carrier !== base.carrier);
      if (ends.length === 0) sum.offset += share * length;
      for (const end of ends) {
        const { world, body } = end.carrier;
        const joint = world.addJoint(base.carrier.body, body, { type: 'distance', frameA: base.frame, frameB: end.frame, collide: true });
        sum.ratios.set(joint, share);
        if (wrap) stays.push({ joint, end, tangent: end === from ? wrap.entry : wrap.exit });
      }
    }
    this.follow();
    return sum;
  }

  /** Unrolls each wrapped leg: its anchors on the obstacle move along the tangents, so far that its joints add up to its whole length. */
  follow(): void {
    this.measure();
    for (const { wrap, length, stays } of this.legs) {
      for (let i = 0; wrap && i < stays.length; i++) {
        const { joint, end, tangent } = stays[i];
        const { carrier } = wrap.centre;
        spare
          .copy(tangent)
          .add(end.point, -1)
          .normalize()
          .scale(length / stays.length);
        moveAnchor(carrier.world, joint, 'A', carrier.toLocal(spare.add(end.point).add(carrier.origin, -1)));
      }
    }
  }

  protected trace(): number {
    let length = 0;
    for (const leg of this.legs) {
      const { from, to, wrap, share } = leg;
      from.measure();
      to.measure();
      if (wrap) {
        wrap.find(from.point, to.point);
        leg.length = this.stretch(wrap.centre, wrap.entry, from, share) + wrap.arc + this.stretch(wrap.centre, wrap.exit, to, share);
      } else leg.length = this.stretch(from, from.point, to, share);
      length += share * leg.length;
    }
    return length;
  }

  /** Lists the straight stretch from a point on the link of `base`, and returns its length. */
  private stretch(base: Marker, point: Vector, end: Marker, share: number): number {
    const { length } = spare.copy(end.point).add(point, -1);
    this.push(base.carrier, end.carrier, end.point, spare.normalize(), share);
    return length;
  }
}
