// A length accelerates even while no coordinate does, as its line turns and its anchors swing. An armature on it resists that too.
import { addSpan } from '../../math/dense';
import { Vector64 } from '../../math/spatial';
import { driftAlong } from './closures';
import { anchorIn, placeOn } from './kinematics';
import { Closure, Coordinate, Multibody, temporary } from './records';

/** Adds that part of the armatures' inertia to the imbalance. The bodies' velocities and accelerations must have been found. */
export function addArmatureBias(system: Multibody): void {
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    const length = closure.length;
    if (length != null) length.drift = driftOfLength(closure, length);
  }
  for (let derived = system.derived; derived != null; derived = derived!.next) {
    if (derived.options.armature == 0) continue;
    let drift = derived.drift;
    for (let term = derived.terms; term != null; term = term!.next) drift += term.ratio * term.coordinate.drift;
    addSpan(system.imbalance, derived.jacobian, derived.begin, derived.end, derived.options.armature * drift);
  }
}

function driftOfLength(closure: Closure, length: Coordinate): f64 {
  const onA = placeOn(closure.a, anchorIn(closure.link.pointA), temporary<Vector64>(4));
  const onB = placeOn(closure.b, anchorIn(closure.link.pointB), temporary<Vector64>(5));
  const across = closure.b.velocity.velocityAt(onB, temporary<Vector64>(0));
  across.setSum(across, closure.a.velocity.velocityAt(onA, temporary<Vector64>(1)), -1).setSum(across, length.linear, -length.speed);
  const turning = length.position > 0 ? across.dot(across) / length.position : 0;
  return turning + driftAlong(closure.b, onB, length) - driftAlong(closure.a, onA, length);
}
