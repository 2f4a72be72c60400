// The contacts of one body, as the kernel lists them.
import type { Vec3 } from '../../math/vec3';
import type { Particle } from '../particles/particle';
import type { Body } from './body';
import { type BodyEntry, shapeAt } from './entry';
import type { PlacedShape } from './shapes';

/** One place at which something presses on a body. */
export interface BodyContact {
  /** What it touches. `null` is the ground. */
  readonly other: Particle | Body | null;
  /** The entry of the body's `shapes` that touches. */
  readonly shape: PlacedShape;
  /** The same for `other`, if that is a body. */
  readonly otherShape: PlacedShape | undefined;
  /** The centre of pressure, in metres. */
  readonly point: Vec3;
  /** From `other` toward the body, with length 1. */
  readonly normal: Vec3;
  /** On the body, with friction, in newtons. */
  readonly force: Vec3;
}

export function readContacts({ core, kernel, id }: BodyEntry, byPoint = false): BodyContact[] {
  const { hits } = kernel.casts;
  kernel.call.listContactsOf(id, byPoint);
  const contacts: BodyContact[] = [];
  for (let i = 0; i < hits.count; i++) {
    const ends = hits.ends(i);
    const [own, far] = ends[0][0] === id ? ends : [ends[1], ends[0]];
    const other = core.objectAt(far[0]);
    // A deformable reports the vertex that was last pressed, which may be gone.
    if (other === null && far[0] !== core.settings.groundNode) continue;
    const shapes = { shape: shapeAt(core, ...own) as PlacedShape, otherShape: shapeAt(core, ...far) };
    contacts.push({ other, ...shapes, point: hits.point(i), normal: hits.normal(i), force: hits.getVector(i, 'forceX') });
  }
  return contacts;
}
