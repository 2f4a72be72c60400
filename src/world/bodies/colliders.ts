import { type Kernel, ShapeType } from '../../bridge/kernel';
import { NO_ROTATION, type Quat } from '../../math/quat';
import { AXES, Vec3, ZERO } from '../../math/vec3';
import type { Shape } from './shapes';

export interface ColliderMaterial {
  friction: number;
  restitution: number;
  layer: number;
  mask: number;
}

/** The kernel's form of a shape: a box of these half edges, grown by a radius. */
function roundedBoxOf(shape: Shape): [type: number, halfEdges: Vec3, radius: number] {
  switch (shape.type) {
    case 'sphere':
      return [ShapeType.Sphere, ZERO, shape.radius];
    case 'box':
      return [ShapeType.Box, Vec3.from(shape.size).scale(0.5), 0];
    case 'capsule':
      return [ShapeType.Capsule, new Vec3(0, shape.length / 2, 0), shape.radius];
    case 'plane':
      return [ShapeType.Plane, ZERO, 0];
  }
}

type Colliders = Kernel['casts']['probe'] | Kernel['colliders'];

/** `axes` are the fields that take the shape's own axes. */
export function writeShape(
  colliders: Colliders,
  id: number,
  shape: Shape,
  quaternion: Quat,
  axes: readonly ('ux' | 'vx' | 'wx' | `local${'U' | 'V' | 'W'}X`)[],
): void {
  const [type, halfEdges, radius] = roundedBoxOf(shape);
  colliders.set(id, 'type', type);
  colliders.setVector(id, 'halfX', halfEdges);
  colliders.set(id, 'radius', radius);
  axes.forEach((field, axis) => colliders.setVector(id, field, quaternion === NO_ROTATION ? AXES[axis] : quaternion.rotate(AXES[axis])));
}

/** The pose is in the body's frame, from its centre of mass. */
export function writeCollider({ colliders }: Kernel, id: number, shape: Shape, position: Vec3, quaternion: Quat, material: ColliderMaterial): void {
  writeShape(colliders, id, shape, quaternion, ['localUX', 'localVX', 'localWX']);
  colliders.setVector(id, 'localX', position);
  for (const field of ['friction', 'restitution', 'layer', 'mask'] as const) colliders.set(id, field, material[field]);
}
