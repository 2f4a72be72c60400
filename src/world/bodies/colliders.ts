// Writes shapes into the kernel's colliders.
import { writeForm } from '../../bridge/forms';
import type { Kernel } from '../../bridge/kernel';
import type { Quat } from '../../math/quat';
import { type Vec3, ZERO } from '../../math/vec3';
import { type MixOptions, writeMixRules } from '../mixing';
import { formOf } from '../shapes/table';
import type { Shape } from '../shapes/types';
import { type SurfaceMaterial, writeSurface } from './surface';

export interface ColliderMaterial extends MixOptions, SurfaceMaterial {
  friction: number;
  restitution: number;
  layer: number;
  mask: number;
}

/** Sets the shape that queries cast. */
export function writeProbe({ casts: { probe }, geometry }: Kernel, shape: Shape, quaternion: Quat): void {
  const form = formOf(shape);
  writeForm(probe, 0, form, ZERO, quaternion);
  if (!form.cooked) return;
  geometry.hold([form.cooked]);
  probe.set(0, 'geometry', geometry.addressOf(form.cooked));
}

/** The pose is in the body's frame, from its centre of mass. The kernel must hold the shape's geometry. */
export function writeCollider(kernel: Kernel, id: number, shape: Shape, position: Vec3, quaternion: Quat, material: ColliderMaterial): void {
  const { colliders, geometry } = kernel;
  const form = formOf(shape);
  writeForm(colliders, id, form, position, quaternion);
  if (form.cooked) geometry.link(id, form.cooked);
  colliders.set(id, 'sqrtFriction', Math.sqrt(material.friction));
  colliders.set(id, 'restitution', material.restitution);
  colliders.set(id, 'layer', material.layer);
  colliders.set(id, 'mask', material.mask);
  writeMixRules(kernel, 'colliders', id, material);
  writeSurface(kernel, id, material);
}
