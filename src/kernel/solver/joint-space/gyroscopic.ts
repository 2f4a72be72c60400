// With the implicit integrator, a lone free body takes its gyroscopic torque by one Newton step of backward Euler, as in MuJoCo's `implicitfast`.
// Taken explicitly, that torque adds energy until a fast spin explodes. With D the derivative of ω × I·ω: (I + h·D)·α′ = I·α.
import { cross, dots, Matrix, unitAxis } from '../../math/rotation';
import { Vector64, vector64At } from '../../math/spatial';
import { add, addScaled, dot, narrowed, scale } from '../../math/vector';
import { Coordinate, Multibody, temporary, TreeBody } from './records';

export function solveGyroscopic(system: Multibody): void {
  for (let body = system.first; body != null; body = body!.next) {
    if (body.joint == null && body.compositeInertia.mass == body.inertia.mass) correctSpin(system, body);
  }
}

/** The derivative of ω × I·ω along a vector. */
function changeOfTorque(inertia: Matrix, spin: v128, along: v128): v128 {
  return add(cross(along, inertia.times(spin)), cross(spin, inertia.times(along)));
}

/** It works along the body's own axes. */
function correctSpin(system: Multibody, body: TreeBody): void {
  const h = system.h as f32;
  const inertia = body.rigid.inertia;
  const spin = narrowed(body.ballDof(0).speed, body.ballDof(1).speed, body.ballDof(2).speed);
  const angular = vector64At(body.ballDof(0).entryOf(system.accelerations));
  const perSize: f32 = (1 as f32) / inertia.trace;
  const u = scale(addScaled(inertia.u, changeOfTorque(inertia, spin, unitAxis(0)), h), perSize);
  const v = scale(addScaled(inertia.v, changeOfTorque(inertia, spin, unitAxis(1)), h), perSize);
  const w = scale(addScaled(inertia.w, changeOfTorque(inertia, spin, unitAxis(2)), h), perSize);
  const determinant = dot(u, cross(v, w));
  if (!(determinant > 0)) return;
  const change = scale(dots(cross(v, w), cross(w, u), cross(u, v), changeOfTorque(inertia, spin, angular.narrowed)), (-h * perSize) / determinant);
  angular.setSum(angular, temporary<Vector64>(0).widen(change), 1);
  // Its linear coordinates are those of its pivot, which swings round its centre of mass.
  const arm = body.pivot.narrowed;
  const centripetal = add(cross(angular.narrowed, cross(spin, arm)), cross(spin, cross(angular.narrowed, arm)));
  const linear = vector64At(changetype<Coordinate>(body.dofs).entryOf(system.accelerations));
  const added = temporary<Vector64>(0).widen(addScaled(cross(change, arm), centripetal, h));
  linear.setSum(linear, added.setRotated(body.rotation, added, 1), 1);
}
