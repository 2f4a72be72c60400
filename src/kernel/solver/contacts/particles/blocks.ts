// The record of four particle contacts, one in each SIMD lane. ./solve.ts has the equations.
import { laneValue } from '../../../math/lanes';
import { Vectors, vectorsAt } from '../../../math/wide';
import { OUT_OF_REACH } from '../../batch/tolerances';

@unmanaged
export class ContactBlock {
  slotsA: v128;
  slotsB: v128;
  /** Pointing at `a`. */
  normalX: v128;
  normalY: v128;
  normalZ: v128;
  /** 1 / (wa + wb), for the inverse masses w. 0 in an empty lane. */
  mass: v128;
  startSeparation: v128;
  separation: v128;
  /** Along the normal, in this substep. */
  impulse: v128;
  // The blocks of a plain set end here.
  friction: v128;
  /** The friction impulse on `a`. A particle has the same mass in every direction, so it needs no tangent basis. */
  frictionImpulseX: v128;
  frictionImpulseY: v128;
  frictionImpulseZ: v128;
  /** The normal impulse, where the direct solver supplies it. It counts toward the limit of friction. */
  support: v128;
  restitution: v128;
  /** The largest impulse along the normal, and the largest of friction. */
  limit: v128;
  // And those of a set that is not tallied end here.
  /** The impulse on `a` so far in this interval. */
  totalX: v128;
  totalY: v128;
  totalZ: v128;
  // And those of a set with no conveyors end here.
  /** The velocity of the surface that `a` touches. See ../../conveyors.ts. */
  surfaceX: v128;
  surfaceY: v128;
  surfaceZ: v128;

  @inline
  get normal(): Vectors {
    return vectorsAt(changetype<usize>(this) + offsetof<ContactBlock>('normalX'), 0);
  }

  @inline
  get frictionImpulse(): Vectors {
    return vectorsAt(changetype<usize>(this) + offsetof<ContactBlock>('frictionImpulseX'), 0);
  }
}

/** Leaves the normal impulse of a lane to the direct solver. Its friction stays here. */
export function handOverParticleLane(lane: usize): void {
  store<f32>(lane, laneValue(lane, offsetof<ContactBlock>('impulse')), offsetof<ContactBlock>('support'));
  store<f32>(lane, OUT_OF_REACH, offsetof<ContactBlock>('startSeparation'));
  store<f32>(lane, OUT_OF_REACH, offsetof<ContactBlock>('separation'));
  store<f32>(lane, 0, offsetof<ContactBlock>('impulse'));
  store<f32>(lane, Infinity, offsetof<ContactBlock>('limit'));
}
