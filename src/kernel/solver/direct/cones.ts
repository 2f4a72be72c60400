// The points of a soft seat (../softness.ts). Each also aims for a slip that fades at the rate 2/τ. Its force is the one
// that would get it there, projected on the cone of friction. So a point that slips is also lifted.
import { dot } from '../../math/vector';
import { Batch } from '../batch';
import { keptAt, keptOf, softGoalOf } from '../softness';
import { aimSlip, measureBound, stretchOf } from './bounds';
import { Prop, Seat } from './records';

/** A cosine: a slip that turns by more is solved again. */
const SAME_SLIP: f32 = 0.95;

/** Its ends must be at their moves of the last substep. */
export function soften(batch: Batch, seat: Seat, prop: Prop, gap: f64): void {
  const kept = keptOf(batch);
  prop.goal = 0;
  const coasting = stretchOf(prop);
  prop.goal = softGoalOf(batch, kept, gap, coasting);
  prop.cone = min(gap, gap + coasting) < 0 ? seat.coefficient : 0;
  prop.sideways = prop.grip = 0;
  prop.isSlipping = false;
  if (prop.cone == 0) return;
  const keptSlip = keptAt(kept, gap);
  prop.sideways = prop.stiffness;
  prop.driftX = keptSlip * (prop.b.moveX - prop.a.moveX);
  prop.driftY = keptSlip * (prop.b.moveY - prop.a.moveY);
  prop.driftZ = keptSlip * (prop.b.moveZ - prop.a.moveZ);
  measureBound(prop);
  reviewCone(prop, true);
}

/** A point is free, stuck or slipping. Unless it `mayYield`, it can only go from free to touching. Returns whether it must be solved again. */
export function reviewCone(prop: Prop, mayYield: bool): bool {
  const side = prop.side;
  if (side == 0 && !mayYield) return false;
  const slip = prop.slip;
  const wasSlipping = prop.isSlipping && side == 0;
  const length = aimSlip(prop);
  const stretch = stretchOf(prop);
  const likeness = wasSlipping ? dot(slip, prop.slip) : 1;
  // A slip that has turned back was stopped on the way.
  prop.side = i32(likeness > 0 && stretch >= prop.cone * length);
  prop.isSlipping = likeness > 0 && (prop.side != 0 || prop.cone * stretch + length > 0);
  measureBound(prop);
  return prop.side != side || (side == 0 && (prop.isSlipping != wasSlipping || likeness < SAME_SLIP));
}
