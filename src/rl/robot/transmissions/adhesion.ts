// A force that presses a body against all that is within the margins and gaps of its geoms, shared evenly among those contacts.
import { Body, type PlacedShape, type Shape } from '../../../index';
import { compose, type Frame } from '../../frames';
import type { GeomModel, Model } from '../../mjcf/model';
import { primitiveSolid } from '../../mjcf/solids';
import type { Rig } from '../rig';
import type { Carrier, Carriers } from './carriers';
import { SpatialTransmission } from './transmission';
import { Vector } from './vector';

/** A geom, grown so that it overlaps whatever it could reach. */
interface Pad {
  shape: Shape;
  frame: Frame;
  mask: number;
}

const [point, normal] = [new Vector(), new Vector()];

const reachOf = ({ material: { margin = 0 }, gap }: GeomModel): number => margin + gap;

/** Only a primitive grows. */
function grown({ type, solid }: GeomModel, by: number): Frame & { shape: Shape } {
  const { frame, size } = solid();
  if (type !== 'sphere' && type !== 'capsule' && type !== 'ellipsoid' && type !== 'cylinder' && type !== 'box') return solid().shape();
  return primitiveSolid(
    type,
    frame,
    size.map((half, i) => (type === 'capsule' && i > 0 ? half : half + Math.max(by, 0))),
  ).shape();
}

/** How far each shape of a rig reaches. A body has its shapes in the order of its geoms. */
export function reachesOf({ members }: Rig): Map<PlacedShape, { geom: GeomModel; reach: number }> {
  const counts = new Map<Body, number>();
  const reaches = new Map<PlacedShape, { geom: GeomModel; reach: number }>();
  for (const { body, model } of members) {
    for (const geom of model.geoms.filter(({ shape }) => shape)) {
      const index = counts.get(body) ?? 0;
      counts.set(body, index + 1);
      reaches.set(body.shapes[index], { geom, reach: geom.contype | geom.conaffinity ? reachOf(geom) : 0 });
    }
  }
  return reaches;
}

export class Adhesion extends SpatialTransmission {
  private readonly carrier: Carrier;
  private readonly pads: Pad[] = [];
  /** What it cannot touch. */
  private readonly ignore: Body[];
  /** The furthest that any shape reaches. */
  private readonly most: number;

  /** `index` is in the model's bodies. */
  constructor(
    index: number,
    { excluded, settings }: Model,
    { members }: Rig,
    private readonly carriers: Carriers,
    private readonly reaches: ReturnType<typeof reachesOf>,
  ) {
    super();
    const { model, frame, weld, body } = members[index];
    this.carrier = carriers.of(index);
    this.most = [...reaches.values()].reduce((most, { reach }) => Math.max(most, reach), 0);
    for (const [{ mask = 0 }, { geom, reach }] of reaches) {
      if (mask === 0 || !model.geoms.includes(geom)) continue;
      const pad = grown(geom, reach + this.most);
      this.pads.push({ shape: pad.shape, frame: compose(frame, pad), mask });
    }
    const kin = members.filter(
      (other) => settings.on.filterparent && weld.parent && other.weld.parent && (other.weld === weld.parent || other.weld.parent === weld),
    );
    const apart = excluded.filter((pair) => pair.includes(index)).flatMap((pair) => pair.map((other) => members[other]));
    this.ignore = [body, ...[...kin, ...apart].map((other) => other.body)];
  }

  protected trace(): number {
    const { carrier, ignore, reaches } = this;
    const hits = this.pads.flatMap(({ shape, frame, mask }) => {
      const { position, quaternion } = compose(carrier.body, frame);
      return carrier.world.penetrations(shape, position, { quaternion, mask, ignore });
    });
    const touches = hits.filter(({ object, shape, depth }) => object instanceof Body && depth > this.most - ((shape && reaches.get(shape)?.reach) ?? 0));
    for (const hit of touches)
      this.push(this.carriers.holding(hit.object as Body).measure(), carrier.measure(), point.copy(hit.point), normal.copy(hit.normal), -1 / touches.length);
    return 0;
  }
}
