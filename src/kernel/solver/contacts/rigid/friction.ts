// Coulomb friction acts once for each manifold, at its centre, against sliding and twisting: |λₜ| ≤ μ·λₙ. A single point has no torque about that centre.
import { dotLanes } from '../../../math/lanes';
import { add, div, greater, lesser, mul, splat, sub } from '../../../math/vector';
import { RigidBlock, SpatialVector } from './blocks';

/** Metres per second. A friction impulse is stale if its excess over its limit would cause more than this speed. */
const STALE_SPEED: f32 = 0.5;

/** The lanes whose friction has lost its load. It must be removed while other contacts can still take back their reaction to it, which would kick the body. */
// @inline
export function staleLanes(block: RigidBlock, frictionImpulse: v128, limit: v128): v128 {
  return f32x4.gt(frictionImpulse, add(limit, mul(block.slipMass, splat(STALE_SPEED))));
}

/** Completes `impulse` with the change of friction that would stop the sliding and twisting, within the round Coulomb cone. `hasTorque` must be a constant. */
// @inline
export function findFriction(
  block: RigidBlock,
  motion: SpatialVector,
  impulse: SpatialVector,
  limit: v128,
  frictionS: v128,
  frictionT: v128,
  twist: v128,
  hasTorque: bool,
): void {
  const slideS = add(sub(motion.alongS, block.surfaceS), coupled(block, 0, impulse, hasTorque));
  const slideT = add(sub(motion.alongT, block.surfaceT), coupled(block, 1, impulse, hasTorque));
  let wantedS = sub(frictionS, add(mul(block.massSS, slideS), mul(block.massST, slideT)));
  let wantedT = sub(frictionT, add(mul(block.massST, slideS), mul(block.massTT, slideT)));
  const isSlipping = f32x4.gt(add(mul(wantedS, wantedS), mul(wantedT, wantedT)), mul(limit, limit));
  // With the mass matrix, friction would converge at an angle to the slip. With any scalar mass, it converges straight against the slip.
  wantedS = v128.bitselect(sub(frictionS, mul(block.slipMass, slideS)), wantedS, isSlipping);
  wantedT = v128.bitselect(sub(frictionT, mul(block.slipMass, slideT)), wantedT, isSlipping);
  const wanted = f32x4.sqrt(add(mul(wantedS, wantedS), mul(wantedT, wantedT)));
  const share = div(limit, greater(greater(wanted, limit), splat(1e-18)));
  impulse.alongS = sub(mul(wantedS, share), frictionS);
  impulse.alongT = sub(mul(wantedT, share), frictionT);
  if (!hasTorque) return;
  const mostTwist = mul(limit, block.spread);
  const twisting = add(add(motion.aboutN, coupled(block, 2, impulse, true)), add(mul(block.twistPerS, impulse.alongS), mul(block.twistPerT, impulse.alongT)));
  const wantedTwist = sub(twist, mul(block.twistMass, twisting));
  impulse.aboutN = sub(greater(lesser(wantedTwist, mostTwist), f32x4.neg(mostTwist)), twist);
}

// @inline
function coupled(block: RigidBlock, index: i32, impulse: SpatialVector, hasTorque: bool): v128 {
  const row = block.coupling(index);
  return !hasTorque ? mul(row.x, impulse.alongN) : dotLanes(row.x, row.y, row.z, impulse.alongN, impulse.aboutS, impulse.aboutT);
}
