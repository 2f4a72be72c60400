import { recordAt, TableId } from './memory';
import { nodeAt, traitsAt } from './node';
import { Place } from './place';

export enum ShapeType {
  Sphere,
  Box,
  Capsule,
  Plane,
}

/** One shape of a body, placed in the world. The bridge writes the fields from `localX` to `mask`. */
@unmanaged
export class Collider extends Place {
  // The shape's own axes u, v and w, in the world's frame.
  ux: f64;
  uy: f64;
  uz: f64;
  vx: f64;
  vy: f64;
  vz: f64;
  wx: f64;
  wy: f64;
  wz: f64;
  // The same twelve in the body's frame, from its centre of mass.
  localX: f64;
  localY: f64;
  localZ: f64;
  localUX: f64;
  localUY: f64;
  localUZ: f64;
  localVX: f64;
  localVY: f64;
  localVZ: f64;
  localWX: f64;
  localWY: f64;
  localWZ: f64;
  /** A sphere, box or capsule is a box of these half edges, grown by `radius` on every side. */
  halfX: f64;
  halfY: f64;
  halfZ: f64;
  radius: f64;
  friction: f64;
  restitution: f64;
  type: i32;
  layer: u32;
  mask: u32;
  body: i32;
  nextOfBody: i32;
  /** Its leaf in the tree. */
  leaf: i32;
  /** Set while the particle that is looking for pairs already has one with it. */
  isPaired: bool;
  /** Its leaf holds it, but it must look for pairs again. */
  isStale: bool;
}

// @inline
export function colliderAt(id: i32): Collider {
  return recordAt<Collider>(TableId.Colliders, id);
}

const SPHERE = memory.data(offsetof<Collider>(), 16);

/** A stand-in for a particle, which lasts until the next call. */
export function sphereOf(particle: i32): Collider {
  const sphere = changetype<Collider>(SPHERE);
  sphere.x = nodeAt(particle).x;
  sphere.y = nodeAt(particle).y;
  sphere.z = nodeAt(particle).z;
  sphere.ux = sphere.vy = sphere.wz = 1;
  sphere.radius = traitsAt(particle).radius;
  return sphere;
}
