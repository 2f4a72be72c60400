// Each point of a manifold is a constraint with a friction cone of its own, and with the law that MuJoCo gives its two materials.
import { most64 } from '../../math/scalar';
import { Spatial, Vector64 } from '../../math/spatial';
import { NONE } from '../../memory/tables';
import { Collider, colliderAt, ShapeType } from '../../state/collider';
import { jointAt } from '../../state/joint';
import { Manifold, manifoldAt } from '../../state/manifold';
import { haveMaterials, Material, materialAt, materialOf, pairLawOf, Softness } from '../../state/material';
import { Pair } from '../../state/pair';
import { settings } from '../../state/settings';
import { ConstraintKind, Multibody, temporary, TouchPoint } from './records';
import { addConstraintBetween, aimRow, oneSidedResponseTo, Response, responseTo } from './softness';

/** MuJoCo's floor, which keeps a cone from being flat. */
const LEAST_FRICTION = 1e-5;

const LAW = memory.data(offsetof<Material>(), 16);

export function addContactConstraints(system: Multibody): void {
  let pair: Pair | null = null;
  let law = changetype<Material>(LAW);
  for (let point = system.points; point != null; point = point!.next) {
    const first = colliderAt(point.pair.ownCollider);
    const second = colliderAt(point.pair.collider);
    const isPlain = haveMaterials(first, second);
    const speed = system.lead > 0 ? separatingSpeedOf(point) : 0;
    if (isPlain && point.separation >= settings().mostMargin + abs(speed) * system.lead * system.h) continue;
    if (point.pair != pair) law = lawOf(first, second, manifoldAt((pair = point.pair).manifold));
    const weight = (point.a.isListed ? (first.weight as f64) : 0) + (point.b.isListed ? (second.weight as f64) : 0);
    const response = oneSidedResponseTo(system, law, point.separation, speed, weight);
    if (response != null) addPoint(system, point, law, response, law.condim);
    if (isPlain) continue;
    // A shape with no material must not tunnel. It may sink by half the least extent.
    const room = point.separation + 0.5 * manifoldAt(point.pair.manifold).minExtent;
    addPoint(system, point, law, responseTo(system, jointAt(NONE).softness, room, room, weight), 1);
  }
}

/** The result lasts until the next call. */
function lawOf(first: Collider, second: Collider, manifold: Manifold): Material {
  const given = pairLawOf(first, second);
  if (given != NONE) return materialAt(given);
  const law = changetype<Material>(LAW);
  let a = materialAt(materialOf(first));
  let b = materialAt(materialOf(second));
  const margin = a.margin + b.margin;
  let sliding: f64 = manifold.friction;
  if (a.priority != b.priority) {
    sliding = a.priority > b.priority ? first.sqrtFriction : second.sqrtFriction;
    sliding *= sliding;
    a = b = a.priority > b.priority ? a : b;
  }
  const share = a.solmix + b.solmix > 0 ? a.solmix / (a.solmix + b.solmix) : 0.5;
  for (let at: usize = 0; at < offsetof<Softness>('margin'); at += 8) {
    store<f64>(LAW + at, share * load<f64>(changetype<usize>(a) + at) + (1 - share) * load<f64>(changetype<usize>(b) + at));
  }
  if (a.solref0 <= 0 || b.solref0 <= 0) {
    law.solref0 = min(a.solref0, b.solref0);
    law.solref1 = min(a.solref1, b.solref1);
  }
  law.margin = margin;
  law.condim = law.isGiven ? max(a.condim, b.condim) : sliding > 0 ? 3 : 1;
  law.friction0 = law.friction1 = sliding;
  law.friction2 = max(a.friction2, b.friction2);
  law.friction3 = law.friction4 = max(a.friction3, b.friction3);
  return law;
}

function addPoint(system: Multibody, point: TouchPoint, law: Material, response: Response, rows: i32): void {
  const first = colliderAt(point.pair.ownCollider);
  const second = colliderAt(point.pair.collider);
  const kind = rows == 1 ? ConstraintKind.Bounded : settings().isPyramidal ? ConstraintKind.Pyramidal : ConstraintKind.Elliptic;
  const constraint = addConstraintBetween(system, kind, rows, response.stiffness, point.a, point.b);
  const friction = most64(law.friction0, LEAST_FRICTION);
  constraint.point = point;
  constraint.slope = friction / sqrt(law.isGiven ? settings().impratio : 1);
  // The edges of a pyramid together are about as soft as the round cone is.
  if (kind == ConstraintKind.Pyramidal) constraint.stiffness /= 2 * constraint.slope * constraint.slope * (1 + friction * friction);
  const normal = temporary<Vector64>(0).widen(manifoldAt(point.pair.manifold).normal);
  if (rows > 1) findTangents(normal, first, second, temporary<Vector64>(1), temporary<Vector64>(2));
  for (let i = 0; i < rows; i++) {
    const row = constraint.row(i);
    if (i < 3) row.setPush(temporary<Vector64>(i), point);
    else row.setTorque(temporary<Vector64>(i - 3));
    if (i > 0) row.friction = most64(load<f64>(changetype<usize>(law) + 8 * (i - 1), offsetof<Material>('friction0')), LEAST_FRICTION);
    aimRow(constraint, row, row, response.damping, i == 0 ? response.pull : 0);
  }
}

/** A pyramid is not the same in all directions, so these are the tangents that MuJoCo chooses. */
// @inline
function findTangents(normal: Vector64, first: Collider, second: Collider, s: Vector64, t: Vector64): void {
  const isCapsuleOnPlane = first.type == ShapeType.Capsule && second.type == ShapeType.Plane;
  if (!isCapsuleOnPlane) s.setUnit(abs(normal.y) < 0.5 ? 1 : 2);
  else if (abs(s.widen(first.solidV).dot(normal)) > 1 - 1e-7) s.setUnit(abs(normal.x) < 0.9 ? 0 : 1);
  s.setSum(s, normal, -s.dot(normal));
  t.setCross(normal, s.setScaled(s, 1 / sqrt(s.dot(s))));
}

// @inline
export function separatingSpeedOf(point: TouchPoint): f64 {
  const along = temporary<Spatial>(1).setPush(temporary<Vector64>(0).widen(manifoldAt(point.pair.manifold).normal), point);
  return point.a.velocity.dot(along) - point.b.velocity.dot(along);
}

/** Moves the points on at the bodies' velocities. Each stays under the centre of a round shape. */
export function driftPoints(system: Multibody, seconds: f64): void {
  for (let point = system.points; point != null; point = point!.next) {
    point.separation += seconds * separatingSpeedOf(point);
    const normal = temporary<Vector64>(0).widen(manifoldAt(point.pair.manifold).normal);
    const isFirst = point.a.isListed;
    const radius = isFirst ? colliderAt(point.pair.ownCollider).radius : -colliderAt(point.pair.collider).radius;
    const centre = temporary<Vector64>(2).setSum(point, normal, radius);
    point.setSum(point, (isFirst ? point.a : point.b).velocity.velocityAt(centre, centre), seconds);
  }
}
