// The record in which queries and contact events report their results.
import { xOf, yOf, zOf } from '../math/vector';
import { Place } from './place';

/** A hit of a query, or a touch that has begun or ended. */
@unmanaged
export class Hit extends Place {
  normalX: f64;
  normalY: f64;
  normalZ: f64;
  /** A distance in metres, or an impulse in newton-seconds. */
  amount: f64;
  /** For a contact of a body: the force on that, in newtons. */
  forceX: f64;
  forceY: f64;
  forceZ: f64;
  /** For a touch: its speed of approach, and 1 if it reports a blow and no beginning. */
  speed: f32;
  isImpact: i32;
  node: i32;
  /** The other node of a touch. */
  other: i32;
  /** The colliders of those two, where they are bodies. */
  collider: i32;
  otherCollider: i32;
  /** The triangle of a mesh that a query hit, or −1. */
  triangle: i32;
  /** For a touch: its `sensorCodeOf`. */
  sensor: i32;

  setNormal(normal: v128): void {
    this.normalX = xOf(normal);
    this.normalY = yOf(normal);
    this.normalZ = zOf(normal);
  }
}
