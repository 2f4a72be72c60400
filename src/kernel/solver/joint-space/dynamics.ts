// The equation of motion M·a + c = τ. The mass matrix M comes from the composite rigid body algorithm, and the bias c from recursive Newton-Euler
// (Featherstone, "Rigid Body Dynamics Algorithms", 2008, chapters 5 and 6).
import { addSpan } from '../../math/dense';
import { both } from '../../math/f64x2';
import { decayOf } from '../../math/functions';
import { Spatial, Vector64, vector64At } from '../../math/spatial';
import { xOf, yOf, zOf } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { inputAt } from '../../state/input';
import { traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { findDerived } from './kinematics';
import { Coordinate, COORDINATE_BYTES, Multibody, temporary, TreeBody } from './records';

/** The bodies must have been placed. */
export function findMassMatrix(system: Multibody): void {
  if (system.derived != null) findDerived(system);
  for (let body = system.first; body != null; body = body!.next) findSpatialInertia(body);
  const momentum = temporary<Spatial>(0);
  for (let body = system.last; body != null; body = body!.previous) {
    const parent = changetype<TreeBody>(body.parent);
    if (parent.isListed) parent.compositeInertia.add(body.compositeInertia);
    for (let at = body.dofs; at < body.dofsEnd; at += COORDINATE_BYTES) {
      const dof = changetype<Coordinate>(at);
      const row = system.masses + system.stride * ((dof.end >> 3) - 1);
      for (let column: usize = 0; column < dof.end; column += 16) v128.store(row + column, both(0));
      momentum.setMomentum(body.compositeInertia, dof);
      store<f64>(dof.entryOf(row), dof.dot(momentum) + dof.options.armature);
      for (let before = dof.parent; before != null; before = before!.parent) store<f64>(before.entryOf(row), before.dot(momentum));
    }
  }
  for (let derived = system.derived; derived != null; derived = derived!.next) {
    if (derived.options.armature > 0) addInertiaAlong(system, system.masses, derived, derived.options.armature);
  }
}

// @inline
function findSpatialInertia(body: TreeBody): void {
  const u = temporary<Vector64>(0).setAxisOf(body.rotation, 0);
  const v = temporary<Vector64>(1).setAxisOf(body.rotation, 1);
  const w = temporary<Vector64>(2).setAxisOf(body.rotation, 2);
  // The columns of R·I.
  const a = turnedColumn(body.rigid.inertiaU, u, v, w, temporary<Vector64>(3));
  const b = turnedColumn(body.rigid.inertiaV, u, v, w, temporary<Vector64>(4));
  const c = turnedColumn(body.rigid.inertiaW, u, v, w, temporary<Vector64>(5));
  const p = body.position;
  const mass = body.mass;
  const x = mass * p.x;
  const y = mass * p.y;
  const z = mass * p.z;
  const inertia = body.inertia;
  inertia.setPair(0, a.x * u.x + b.x * v.x + c.x * w.x + (y * p.y + z * p.z), a.y * u.y + b.y * v.y + c.y * w.y + (z * p.z + x * p.x));
  inertia.setPair(1, a.z * u.z + b.z * v.z + c.z * w.z + (x * p.x + y * p.y), a.x * u.y + b.x * v.y + c.x * w.y - x * p.y);
  inertia.setPair(2, a.y * u.z + b.y * v.z + c.y * w.z - y * p.z, a.z * u.x + b.z * v.x + c.z * w.x - z * p.x);
  inertia.setPair(3, x, y);
  inertia.setPair(4, z, mass);
  body.compositeInertia.copy(inertia);
}

// @inline
function turnedColumn(column: v128, u: Vector64, v: Vector64, w: Vector64, into: Vector64): Vector64 {
  const x: f64 = xOf(column);
  const y: f64 = yOf(column);
  const z: f64 = zOf(column);
  return into.set(u.x * x + v.x * y + w.x * z, u.y * x + v.y * y + w.y * z, u.z * x + v.z * y + w.z * z);
}

/** Adds `inertia` × JᵀJ. */
export function addInertiaAlong(system: Multibody, matrix: usize, coordinate: Coordinate, inertia: f64): void {
  for (let at = coordinate.begin; at < coordinate.end; at += 8) {
    const entry = load<f64>(coordinate.jacobian + at);
    if (entry != 0) addSpan(matrix + system.stride * (at >> 3), coordinate.jacobian, coordinate.begin, at + 8, inertia * entry);
  }
}

/** Finds the bodies' velocities and loads, and adds the bias to a vector. The speeds are taken this many seconds ahead. */
export function addBias(system: Multibody, into: usize, ahead: f64): void {
  const motion = temporary<Spatial>(0);
  for (let body = system.first; body != null; body = body!.next) {
    const velocity = body.velocity.copy(changetype<TreeBody>(body.parent).velocity);
    const acceleration = body.acceleration.copy(changetype<TreeBody>(body.parent).acceleration);
    motion.clear();
    for (let at = body.dofs; at < body.dofsEnd; at += COORDINATE_BYTES) {
      const dof = changetype<Coordinate>(at);
      motion.add(dof, dof.speed + ahead * load<f64>(dof.entryOf(system.accelerations)));
      // The three axes of a ball act at once.
      if (dof.isOfBall && dof != body.lastDof) continue;
      acceleration.addCarriedMotion(velocity, motion);
      velocity.add(motion, 1);
      motion.clear();
    }
    motion.setMomentum(body.inertia, velocity);
    body.load.setMomentum(body.inertia, acceleration).addCarriedForce(velocity, motion);
    takeAppliedForces(system, body, motion);
  }
  gatherLoads(system, into);
}

/** Takes gravity, a user's forces and damping from a body's load. */
// @inline
function takeAppliedForces(system: Multibody, body: TreeBody, momentum: Spatial): void {
  const traits = traitsAt(body.id);
  const force = temporary<Vector64>(1).setScaled(changetype<Vector64>(settings()), body.mass * traits.gravityScale);
  const wrench = temporary<Spatial>(2);
  if (traits.input != NONE) {
    const due = inputAt(traits.input).due;
    force.setSum(force, vector64At(due), 1 / settings().fixedDt);
    body.load.add(wrench.setTorque(vector64At(due + 24)), -1 / settings().fixedDt);
  }
  if (settings().damping + body.rigid.damping + body.rigid.angularDamping > 0) {
    force.setSum(force, momentum.linear, (decayOf((settings().damping + body.rigid.damping) * system.h) - 1) / system.h);
    wrench.setTorque(momentum.torqueAbout(body.position, temporary<Vector64>(3)));
    body.load.add(wrench, (1 - decayOf((settings().damping + body.rigid.angularDamping) * system.h)) / system.h);
  }
  body.load.add(wrench.setPush(force, body.position), -1);
}

/** Adds each body's load to its parent's, and its efforts to a vector. */
export function gatherLoads(system: Multibody, into: usize): void {
  for (let body = system.last; body != null; body = body!.previous) {
    changetype<TreeBody>(body.parent).load.add(body.load, 1);
    for (let at = body.dofs; at < body.dofsEnd; at += COORDINATE_BYTES) {
      const dof = changetype<Coordinate>(at);
      store<f64>(dof.entryOf(into), load<f64>(dof.entryOf(into)) + dof.dot(body.load));
    }
  }
}
