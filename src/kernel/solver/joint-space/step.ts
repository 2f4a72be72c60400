// Advances one island in joint space: its state is the positions and speeds of its joints, and its bodies follow from those. So a joint cannot open,
// nothing is singular at gimbal lock, and no turn is too fast. Contacts, limits, friction and loops are constraints of one convex problem.
import { BASE_RATE, MOST_MULTIPLIER, substepsOf } from '../../islands/substeps';
import { addSpan, copySpan, dotSpan } from '../../math/dense';
import { least, least64, most, most64 } from '../../math/scalar';
import { lengthOf } from '../../math/vector';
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
import { solveGyroscopic } from './gyroscopic';
import { expectsBlow } from './impacts';
import { driftCoordinates, findVelocities, placeTrees } from './kinematics';
import { solveAccelerations } from './newton';
import { planMultibody } from './plan';
import { Coordinate, COORDINATE_BYTES, Multibody } from './records';
import { clearManifolds, reportForces, reportOutcomes } from './reports';
import { loadCoordinates, loadVelocities, shareMomentum, storeCoordinates, takeOverJoints } from './state';
import { findWeights, lacksWeights } from './weights';

/** Radians in a substep. The midpoint rule's drift of energy and momentum grows with the square of this. */
const MOST_TURN: f32 = 0.02;

/** Returns false, and has changed nothing, if the island is one for the other solvers. */
export function solveInJointSpace(work: Work): bool {
  const top = scratchTop();
  const isChosen = settings().integrator != Integrator.None;
  const system = planMultibody(work, isChosen ? settings().integrator : Integrator.Midpoint);
  if (system != null) advanceIsland(system, work, isChosen ? max(settings().substeps, 1) : substepsFor(system, work));
  releaseScratch(top);
  return system != null;
}

/** For a mechanism in a world that did not ask for joint space. */
function substepsFor(system: Multibody, work: Work): i32 {
  let fastest: f32 = 0;
  for (let body = system.first; body != null; body = body!.next) fastest = most(fastest, lengthOf(body.rigid.angularVelocity));
  return substepsOf(most(work.multiplier, least(fastest / (MOST_TURN * (BASE_RATE as f32)), MOST_MULTIPLIER)));
}

function advanceIsland(system: Multibody, work: Work, inTick: i32): void {
  counts().substeps = max(counts().substeps, inTick);
  system.stepsLeft = max(1, ceil((inTick * settings().timeLeft) / settings().fixedDt - 1e-3) as i32);
  system.h = settings().timeLeft / system.stepsLeft;
  if (lacksWeights(system)) findWeights(system);
  const isBehind = takeOverJoints(system) && system.lead > 0;
  if (!loadCoordinates(system)) shareMomentum(system);
  else if (system.lead > 0) loadVelocities(system);
  if (isBehind) catchUp(system, (0.5 * settings().fixedDt) / substepsOf(work.multiplier));
  if (system.lead > 0 && settings().integrator != Integrator.None && settings().substeps == 0 && expectsBlow(system, system.h)) {
    system.stepsLeft *= 2;
    system.h *= 0.5;
  }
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
  const ahead = system.lead * system.h;
  if (ahead > 0) {
    driftPoints(system, ahead);
    driftCoordinates(system, ahead);
  }
  if (findAccelerations(system)) {
    reportForces(system);
    tallyMotors(system);
    accelerateDofs(system);
  }
  driftCoordinates(system, system.h - ahead);
  if (system.stepsLeft == 1) return;
  findVelocities(system);
  driftPoints(system, system.h - ahead);
}

/** The other solvers leave velocities that are half a substep behind the poses. The midpoint rule needs those of the same moment. */
function catchUp(system: Multibody, seconds: f64): void {
  const h = system.h;
  system.h = seconds;
  if (findAccelerations(system)) accelerateDofs(system);
  findVelocities(system);
  system.h = h;
}

/** Returns false if they overflow, as a user's forces can make them. */
function findAccelerations(system: Multibody): bool {
  placeTrees(system);
  findMassMatrix(system);
  clearBytes(system.accelerations, 2 * system.stride);
  addBias(system, system.imbalance, 0);
  copySpan(system.bias, system.imbalance, system.stride);
  if (system.derived != null) addArmatureBias(system);
  actOnCoordinates(system);
  addClosureConstraints(system);
  addContactConstraints(system);
  if (system.constraints != null || !system.isDamped) solveAccelerations(system);
  if (system.lead > 0) correctBias(system, system.lead * system.h);
  if (system.isDamped) solveDamped(system);
  if (system.integrator == Integrator.Implicit) solveGyroscopic(system);
  return dotSpan(system.accelerations, system.accelerations, 0, system.stride) < 1e60;
}

function accelerateDofs(system: Multibody): void {
  for (let at = system.dofs; at < system.dofsEnd; at += COORDINATE_BYTES) {
    const dof = changetype<Coordinate>(at);
    dof.speed = least64(most64(dof.speed + system.h * load<f64>(dof.entryOf(system.accelerations)), -MOST_SPEED), MOST_SPEED);
  }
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
