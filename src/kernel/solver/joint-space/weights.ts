// A soft constraint gives way in proportion to its inverse mass J·M⁻¹·Jᵀ. As in MuJoCo, that is taken once, with every coordinate at 0, and is
// averaged over the axes of a point or a ball. The results are kept as weights in joints and colliders. An edit sets one to 0, and all are found again.
import { addSpan, copySpan, dotSpan } from '../../math/dense';
import { most64 } from '../../math/scalar';
import { Spatial, Vector64, vector64At } from '../../math/spatial';
import { clearBytes } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { colliderAt } from '../../state/collider';
import { jointOf, JointType } from '../../state/joint';
import { LinkFlag } from '../../state/link';
import { Material, materialAt, materialOf } from '../../state/material';
import { nodeAt } from '../../state/node';
import { findMassMatrix } from './dynamics';
import { addEfforts, placeOn, placeTrees } from './kinematics';
import { Closure, Coordinate, COORDINATE_BYTES, Multibody, temporary, TreeBody } from './records';

/** In inverse masses of its body: the least weight of a point, which a joint may hold still. */
const LEAST_WEIGHT = 1e-6;

export function lacksWeights(system: Multibody): bool {
  for (let body = system.first; body != null; body = body!.next) if (colliderAt(body.rigid.firstCollider).weight == 0) return true;
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) if (coordinate.options.weight == 0) return true;
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    if (closure.link.has(LinkFlag.Joint) && jointOf(closure.link).weight == 0) return true;
  }
  return false;
}

/** Call it before the coordinates are loaded. */
export function findWeights(system: Multibody): void {
  for (let body = system.first; body != null; body = body!.next) body.ballRotation.setParts(0, 0, 0, 1);
  // The island's origin follows its motion, which must not round the weights.
  placeFixedEnds(system, temporary<Vector64>(0).set(0, 0, 0));
  placeTrees(system);
  findMassMatrix(system);
  system.resetMatrix();
  system.factor();
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) coordinate.options.weight = 0;
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) {
    clearBytes(system.spare, system.stride);
    addSpan(system.spare, coordinate.jacobian, coordinate.begin, coordinate.end, 1);
    // A distance may be at a standstill in this pose.
    const lowest = changetype<usize>(coordinate) >= system.dofsEnd ? LEAST_WEIGHT / changetype<TreeBody>(system.first).mass : 0;
    const isShared = coordinate.options.type == JointType.Ball;
    coordinate.options.weight += asWeight(most64(inverseMassOfSpare(system), lowest) / (isShared ? 3 : 1));
    if (coordinate.options.givenWeight > 0) coordinate.options.weight = asWeight(coordinate.options.givenWeight);
  }
  for (let body = system.first; body != null; body = body!.next) weighColliders(system, body);
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    if (closure.link.has(LinkFlag.Joint) && closure.length == null) jointOf(closure.link).weight = weightOfClosure(system, closure);
  }
  placeFixedEnds(system, system.origin);
}

function placeFixedEnds(system: Multibody, origin: Vector64): void {
  for (let body = system.first; body != null; body = body!.next) if (body.joint != null) placeIfFixed(changetype<TreeBody>(body.parent), origin);
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    placeIfFixed(closure.a, origin);
    placeIfFixed(closure.b, origin);
  }
}

function placeIfFixed(body: TreeBody, origin: Vector64): void {
  if (!body.isListed) body.position.setSum(changetype<Vector64>(nodeAt(body.id)), origin, -1);
}

// @inline
function asWeight(inverseMass: f64): f32 {
  return min(max(inverseMass, 1e-30), 1e30) as f32;
}

function inverseMassOfSpare(system: Multibody): f64 {
  copySpan(system.steps, system.spare, system.stride);
  system.substitute();
  return dotSpan(system.steps, system.spare, 0, system.stride);
}

/** At a point, or of its rotation if that is null. */
function weightAt(system: Multibody, body: TreeBody, point: Vector64 | null): f32 {
  let sum = 0.0;
  for (let i = 0; i < 3; i++) {
    const axis = temporary<Vector64>(0).setUnit(i);
    clearBytes(system.spare, system.stride);
    addEfforts(system.spare, body, point == null ? temporary<Spatial>(1).setTorque(axis) : temporary<Spatial>(1).setPush(axis, point), 1);
    sum += inverseMassOfSpare(system);
  }
  return asWeight(point == null ? sum / 3 : max(onlySlides(system, body) ? 1 / body.mass : sum / 3, LEAST_WEIGHT / body.mass));
}

function weightOfClosure(system: Multibody, closure: Closure): f32 {
  const given = jointOf(closure.link).givenWeight;
  return given > 0 ? asWeight(given) : weightOfBody(system, closure.a) + weightOfBody(system, closure.b);
}

function weightOfBody(system: Multibody, body: TreeBody): f32 {
  return body.isListed ? weightAt(system, body, body.position) : 0;
}

/** MuJoCo takes the plain inverse mass of a lone body that only slides along its own axes, with its mass at its origin. */
function onlySlides(system: Multibody, body: TreeBody): bool {
  const rigid = body.rigid;
  if (body.hasBall || changetype<TreeBody>(body.parent).isListed || abs(rigid.originX) + abs(rigid.originY) + abs(rigid.originZ) > 0) return false;
  for (let other = body.next; other != null; other = other!.next) if (other.parent == body) return false;
  for (let at = body.dofs; at < body.dofsEnd; at += COORDINATE_BYTES) {
    const axis = temporary<Vector64>(0).setRotated(body.rotation, changetype<Coordinate>(at).linear, -1);
    if (max(abs(axis.x), max(abs(axis.y), abs(axis.z))) < 1 - 1e-6) return false;
  }
  return true;
}

function weighColliders(system: Multibody, body: TreeBody): void {
  const angular = weightAt(system, body, null);
  for (let id = body.rigid.firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const collider = colliderAt(id);
    const centre = vector64At(changetype<usize>(materialAt(materialOf(collider))) + offsetof<Material>('centreX'));
    collider.weight = weightAt(system, body, placeOn(body, centre, temporary<Vector64>(2)));
    collider.angularWeight = angular;
  }
}
