import { xOf, yOf, zero, zOf } from '../math/vector';
import { Edge } from './edge';
import { recordAt, TableId } from './memory';

/**
 * Two things that are near enough to touch soon: particle `a` and either particle `b` or a collider of body `b`.
 * It carries the contact's force from tick to tick, as the solver's first guess.
 */
@unmanaged
export class Pair extends Edge {
  collider: i32;
  /** Newtons on `a`, normal and friction together. */
  forceX: f32;
  forceY: f32;
  forceZ: f32;
  /** Metres by which that force had pressed them together. */
  depth: f32;
  /** It was a contact in the last tick that either end was awake. */
  isContact: bool;

  @inline
  get force(): v128 {
    return f32x4(this.forceX, this.forceY, this.forceZ, 0);
  }

  @inline
  setForce(value: v128): void {
    this.forceX = xOf(value);
    this.forceY = yOf(value);
    this.forceZ = zOf(value);
  }

  @inline
  part(): void {
    if (!this.isContact) return;
    this.isContact = false;
    this.depth = 0;
    this.setForce(zero());
  }
}

// @inline
export function pairAt(id: i32): Pair {
  return recordAt<Pair>(TableId.Pairs, id);
}
