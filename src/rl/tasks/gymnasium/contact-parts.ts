// Bodies of a model that no joint parts are one body in the world, with one contact force. MuJoCo gives each its own. A contact
// pushes inward from where it touches, so the force goes to the one that its line of action enters first.
import { type Body, Vec3 } from '../../../index';
import { clamp } from '../../../math/clamp';
import { compose } from '../../frames';
import type { Member } from '../../robot/welds';

/** In the frame of the world's body. */
interface Capsule {
  middle: Vec3;
  /** From there to the centre of a cap. */
  half: Vec3;
  radius: number;
}

export interface ContactPart {
  /** What it can be touched on. A cylinder counts as the capsule around it, and other shapes as the sphere. */
  capsules: Capsule[];
}

export function contactPartOf({ model, frame }: Member): ContactPart {
  const capsules = model.geoms.flatMap((geom): Capsule[] => {
    if (!geom.shape || geom.type === 'plane' || (geom.contype | geom.conaffinity) === 0) return [];
    const { frame: own, size } = geom.solid();
    const { position, quaternion } = compose(frame, own);
    const isRod = geom.type === 'capsule' || geom.type === 'cylinder';
    const radius = isRod || geom.type === 'sphere' ? size[0] : geom.type === 'ellipsoid' ? Math.max(...size) : Vec3.from(size).length();
    return [{ middle: position, half: quaternion.rotate([0, 0, isRod ? size[1] : 0]), radius }];
  });
  return { capsules };
}

/** Metres: further along a line than any body reaches, so that a miss ranks after every hit. */
const MISSED = 1e6;

/** How far along the line it is entered, at the place where the two are nearest. A miss gives more, by its gap. */
function entryOf({ middle, half, radius }: Capsule, point: Vec3, direction: Vec3): number {
  const offset = middle.sub(point);
  const [offsetAcross, halfAcross] = [offset.cross(direction), half.cross(direction)];
  const isParallel = halfAcross.lengthSquared() < 1e-12;
  const fraction = isParallel ? -Math.sign(half.dot(direction)) : clamp(-offsetAcross.dot(halfAcross) / halfAcross.lengthSquared(), -1, 1);
  const gap = offsetAcross.add(halfAcross.scale(fraction)).length();
  return gap > radius ? MISSED + gap - radius : offset.dot(direction) + fraction * half.dot(direction) - Math.sqrt(radius * radius - gap * gap);
}

/** `torque` is about `centre`, which is in the body's frame. The force is not 0. */
export function findContactPart<Part extends ContactPart>(parts: readonly Part[], body: Body, centre: Vec3, force: Vec3, torque: Vec3): Part {
  let touched = parts[0];
  if (parts.length === 1) return touched;
  const back = body.quaternion.inverse();
  const point = back.rotate(force.cross(torque).scale(1 / force.lengthSquared())).add(centre);
  const direction = back.rotate(force).normalize();
  let first = Infinity;
  for (const part of parts) {
    for (const capsule of part.capsules) {
      const entry = entryOf(capsule, point, direction);
      if (entry >= first) continue;
      first = entry;
      touched = part;
    }
  }
  return touched;
}
