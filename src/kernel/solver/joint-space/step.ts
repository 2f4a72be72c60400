// Advances one island in joint space: its state is the positions and speeds of its joints, and its bodies follow from those. So a joint cannot open,
// nothing is singular at gimbal lock, and no turn is too fast. Contacts, limits, friction and loops are constraints of one convex problem.
import { substepsOf } from '../../islands/substeps';
import { addSpan, copySpan, dotSpan } from '../../math/dense';
import { least64, most64 } from '../../math/scalar';
import { clearBytes, releaseScratch, scratchTop } from '../../memory/scratch';
import { counts } from '../../state/counts';
import { MOST_SPEED } from '../../state/limits';
import { Integrator, settings } from '../../state/settings';
import { Work } from '../../state/work';
import { addArmatureBias } from './armatures';
import { addClosureConstraints } from './closures';
import { addContactConstraints, driftPoints } from './contacts';
import { actOnCoordinates, tallyMotors } from './coordinates';
import { addBias, addInertiaAlong, findMassMatrix } from './dynamics';
import { driftCoordinates, findVelocities, placeTrees } from './kinematics';
import { solveAccelerations } from './newton';
import { planMultibody } from './plan';
import { Coordinate, COORDINATE_BYTES, Multibody } from './records';
import { clearManifolds, reportForces, reportOutcomes } from './reports';
import { loadCoordinates, loadVelocities, shareMomentum, storeCoordinates } from './state';
import { findWeights, lacksWeights } from './weights';

/** Returns false, and has changed nothing, if the island is one for the other solvers. */
export function solveInJointSpace(work: Work): bool {
  const top = scratchTop();
  const isChosen = settings().integrator != Integrator.None;
  const system = planMultibody(work, isChosen ? settings().integrator : Integrator.Midpoint);
  if (system != null) advanceIsland(system, work, isChosen ? max(settings().substeps, 1) : substepsOf(work.multiplier));
  releaseScratch(top);
  return system != null;
}

function advanceIsland(system: Multibody, work: Work, inTick: i32): void {
  counts().substeps = max(counts().substeps, inTick);
  system.stepsLeft = max(1, ceil((inTick * settings().timeLeft) / settings().fixedDt - 1e-3) as i32);
  system.h = settings().timeLeft / system.stepsLeft;
  if (lacksWeights(system)) findWeights(system);
  if (!loadCoordinates(system)) shareMomentum(system);
  else if (system.lead > 0) loadVelocities(system);
  clearManifolds(work);
  for (; system.stepsLeft > 0; system.stepsLeft--) {
    const top = scratchTop();
    takeTimestep(system);
    releaseScratch(top);
  }
  placeTrees(system);
  findVelocities(system);
  storeCoordinates(system);
  if (settings().watched) reportOutcomes(work);
}

/** Semi-implicit Euler changes the speeds and then moves. The midpoint rule moves half the way first, and takes its forces there. */
function takeTimestep(system: Multibody): void {
  const h = system.h;
  const ahead = system.lead * h;
  if (ahead > 0) {
    driftPoints(system, ahead);
    driftCoordinates(system, ahead);
  }
  placeTrees(system);
  findMassMatrix(system);
  clearBytes(system.accelerations, 2 * system.stride);
  addBias(system, system.imbalance, 0);
  copySpan(system.bias, system.imbalance, system.stride);
  if (system.derived != null) addArmatureBias(system);
  system.constraints = null;
  system.isFactored = false;
  actOnCoordinates(system);
  addClosureConstraints(system);
  addContactConstraints(system);
  if (system.constraints == null && system.isDamped) solveDamped(system);
  else {
    solveAccelerations(system);
    if (ahead > 0) correctBias(system, ahead);
    if (system.isDamped) solveDamped(system);
  }
  // A user's forces may be large enough to overflow.
  if (!(dotSpan(system.accelerations, system.accelerations, 0, system.stride) < 1e60)) {
    clearBytes(system.accelerations, system.stride);
  } else {
    reportForces(system);
    tallyMotors(system);
  }
  for (let at = system.dofs; at < system.dofsEnd; at += COORDINATE_BYTES) {
    const dof = changetype<Coordinate>(at);
    dof.speed = least64(most64(dof.speed + h * load<f64>(dof.entryOf(system.accelerations)), -MOST_SPEED), MOST_SPEED);
  }
  driftCoordinates(system, h - ahead);
  if (system.stepsLeft == 1) return;
  findVelocities(system);
  driftPoints(system, h - ahead);
}

/** Solves again, with the Coriolis forces of the speeds in the middle of the step. Those of its start would add energy. */
function correctBias(system: Multibody, ahead: f64): void {
  addSpan(system.imbalance, system.bias, 0, system.stride, -1);
  addBias(system, system.imbalance, ahead);
  solveAccelerations(system);
}

/** As in MuJoCo, the constraints' forces are found with explicit dampers, and are then applied with implicit ones: (M + h·D)·a′ = M·a. */
function solveDamped(system: Multibody): void {
  system.resetMatrix();
  clearBytes(system.steps, system.stride);
  if (system.constraints == null) addSpan(system.steps, system.imbalance, 0, system.stride, -1);
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) {
    if (coordinate.resistance == 0) continue;
    addInertiaAlong(system, system.matrix, coordinate, coordinate.resistance);
    const acceleration = dotSpan(coordinate.jacobian, system.accelerations, coordinate.begin, coordinate.end);
    addSpan(system.steps, coordinate.jacobian, coordinate.begin, coordinate.end, -coordinate.resistance * acceleration);
  }
  system.factor();
  system.substitute();
  addSpan(system.accelerations, system.steps, 0, system.stride, 1);
}
