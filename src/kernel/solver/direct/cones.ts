// Solves the points of a soft direct contact (../batch/softness.ts). Each also aims for a slip that decays at the rate 2/τ, with τ the `contactTime`.
// Its force is the one that would achieve both aims, projected on the friction cone. So a point that slips is also lifted.
import { dot, xOf, yOf, zOf } from '../../math/vector';
import { Batch } from '../batch/batch';
import { keptAt, keptOf, softGoalOf } from '../batch/softness';
import { aimSlip, measureBound, stretchOf } from './bounds';
import { ContactRow, DirectContact } from './records';

/** A cosine: a slip whose direction changes by more than this angle is solved again. */
const SAME_SLIP: f32 = 0.95;

/** In least half extents. A point that bears a steady load rests at a separation of about 0, on either side of it, and must keep its friction there. */
const TOUCHING: f32 = 0.01;

/** The row's ends must still have the displacements of the last substep. */
export function soften(batch: Batch, contact: DirectContact, row: ContactRow, separation: f64): void {
  const kept = keptOf(batch);
  row.goal = 0;
  const coasting = stretchOf(row);
  row.goal = softGoalOf(batch, kept, separation, coasting);
  row.cone = min(separation, separation + coasting) < TOUCHING * contact.size ? contact.coefficient : 0;
  row.sideways = row.frictionLimit = 0;
  row.isSlipping = false;
  if (row.cone == 0) return;
  const keptSlip = keptAt(kept, separation);
  row.sideways = row.stiffness;
  row.driftX = keptSlip * (row.b.moveX - row.a.moveX) + (1 - keptSlip) * xOf(contact.conveyed);
  row.driftY = keptSlip * (row.b.moveY - row.a.moveY) + (1 - keptSlip) * yOf(contact.conveyed);
  row.driftZ = keptSlip * (row.b.moveZ - row.a.moveZ) + (1 - keptSlip) * zOf(contact.conveyed);
  measureBound(row);
  reviewCone(row, true);
}

/** A point is separated, stuck or slipping. Without `mayYield`, it can only go from separated to touching. Returns whether it must be solved again. */
export function reviewCone(row: ContactRow, mayYield: bool): bool {
  const side = row.side;
  if (side == 0 && !mayYield) return false;
  const slip = row.slip;
  const wasSlipping = row.isSlipping && side == 0;
  const length = aimSlip(row);
  const stretch = stretchOf(row);
  const likeness = wasSlipping ? dot(slip, row.slip) : 1;
  // A slip that has reversed must have stopped on the way, so it sticks.
  row.side = i32(likeness > 0 && stretch >= row.cone * length);
  row.isSlipping = likeness > 0 && (row.side != 0 || row.cone * stretch + length > 0);
  measureBound(row);
  return row.side != side || (side == 0 && (row.isSlipping != wasSlipping || likeness < SAME_SLIP));
}
