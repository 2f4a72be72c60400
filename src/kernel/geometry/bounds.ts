// Bounding boxes and bounding spheres of colliders.
import { splatW } from '../math/lanes';
import { least } from '../math/scalar';
import { add, lengthOf, lesser, splat, weighted, withoutW, wOf } from '../math/vector';
import { Collider, ShapeType } from '../state/collider';
import { Node } from '../state/node';
import { rigidOfNode } from '../state/rigid';
import { settings } from '../state/settings';

/** The half extents of the axis-aligned box round a bounded collider. */
// @inline
export function extentOf(shape: Collider): v128 {
  const half = shape.solidHalf;
  if (shape.type == ShapeType.Triangle) return half;
  const extent = add(weighted(f32x4.abs(shape.solidU), f32x4.abs(shape.solidV), f32x4.abs(shape.solidW), half), splatW(half));
  return withoutW(shape.type >= ShapeType.Mesh ? lesser(extent, splat(shape.outerRadius)) : extent);
}

/** Metres: the radius of a collider's bounding sphere about its centre. */
export function boundOf(shape: Collider): f32 {
  if (shape.type >= ShapeType.Mesh) return shape.outerRadius;
  return shape.type == ShapeType.Plane ? Infinity : lengthOf(shape.solidHalf) + (shape.radius as f32);
}

/** How far a node's shapes may leave their straight line, where they are near `other`. */
export function deviationOf(node: Node, other: Collider): f32 {
  const rigid = rigidOfNode(node);
  const angle = lengthOf(rigid.angularVelocity) * (settings().timeLeft as f32);
  return wOf(node.travel) - lengthOf(node.travel) + least(rigid.sweep, angle * (lengthOf(node.to(other)) + boundOf(other)));
}
