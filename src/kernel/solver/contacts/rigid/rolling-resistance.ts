// Rolling resistance is a torque against the relative rotation of two bodies, of at most μᵣ × the normal force × the radius of the one that rolls.
// It is solved as friction is: warm started, and corrected once a substep. So it holds a ball still on a slope whose tangent is less than μᵣ.
// It acts on the free velocities, as an outside torque does, and so serves the contacts of the direct solver too.
import { Solid } from '../../../geometry/solid';
import { laneValue } from '../../../math/lanes';
import { mostOf } from '../../../math/rotation';
import { least, most } from '../../../math/scalar';
import { add, addScaled, clampLength, dot, scale, sub, withoutW } from '../../../math/vector';
import { takeArray } from '../../../memory/scratch';
import { colliderAt, ShapeType } from '../../../state/collider';
import { Manifold, manifoldAt } from '../../../state/manifold';
import { nodeAt, NodeFlag } from '../../../state/node';
import { pairAt } from '../../../state/pair';
import { ownerOf } from '../../../state/parent-pairs';
import { Rigid, rigidOfNode } from '../../../state/rigid';
import { settings } from '../../../state/settings';
import { contactAt } from '../../../state/work';
import { Batch } from '../../batch/batch';
import { Point, RigidBlock } from './blocks';

/** A cylinder whose axis has a larger cosine to the normal stands on its cap. */
const ON_CAP: f32 = 0.99;

@unmanaged
export class Roller {
  /** The angular impulse on `a` in a substep, and its sum over the interval. */
  impulse: v128;
  total: v128;
  lane: RigidBlock;
  manifold: Manifold;
  a: Rigid;
  b: Rigid;
  /** Metres: μᵣ × the radius. */
  lever: f32;
  /** No more than the least inertia of the pair about any axis. */
  inertia: f32;
  next: Roller | null;
}

/** Lists the contacts that resist rolling, once they have their lanes. */
export function prepareRollers(batch: Batch): Roller | null {
  let first: Roller | null = null;
  for (let i = 0; i < batch.work.contactCount; i++) {
    const contact = contactAt(batch.work.contacts, i);
    const pair = pairAt(contact.pair);
    const resistance = most(colliderAt(pair.firstCollider).rollingResistance, colliderAt(pair.collider).rollingResistance);
    if (resistance == 0 || !pair.isRigid) continue;
    const manifold = manifoldAt(pair.manifold);
    const radius = least(rollingRadiusOf(pair.firstCollider, f32x4.neg(manifold.normal)), rollingRadiusOf(pair.collider, manifold.normal));
    const a = rigidOfNode(nodeAt(pair.a));
    const b = rigidOfNode(nodeAt(pair.b));
    const inverseInertia = mostInverseInertiaOf(a) + mostInverseInertiaOf(b);
    if (radius == Infinity || inverseInertia == 0) continue;
    const roller = changetype<Roller>(takeArray<Roller>(1));
    roller.lane = changetype<RigidBlock>(contact.lane);
    roller.manifold = manifold;
    roller.a = a;
    roller.b = b;
    roller.lever = resistance * radius;
    roller.inertia = 1 / inverseInertia;
    roller.impulse = clampLength(scale(manifold.rollingTorque, batch.h), limitOf(roller));
    roller.next = first;
    first = roller;
  }
  return first;
}

const SOLID = memory.data(offsetof<Solid>(), 16);

/** The height of a collider's centre over a surface that lies in this direction. It is Infinity unless the collider can roll on that. */
function rollingRadiusOf(id: i32, direction: v128): f32 {
  const shape = colliderAt(ownerOf(id));
  const isRound = shape.type == ShapeType.Sphere || shape.type == ShapeType.Capsule || shape.type > ShapeType.Hull;
  if (!isRound || !nodeAt(shape.body).has(NodeFlag.Dynamic)) return Infinity;
  if (shape.type == ShapeType.Frustum && abs(dot(shape.solidV, direction)) > ON_CAP) return Infinity;
  const solid = changetype<Solid>(SOLID);
  solid.loadCollider(shape, shape);
  return solid.reachAlong(withoutW(direction));
}

/** Gershgorin's bound on the eigenvalues. It is exact for a ball. */
function mostInverseInertiaOf(rigid: Rigid): f32 {
  const inverse = rigid.worldInverseInertia;
  return mostOf(add(add(f32x4.abs(inverse.u), f32x4.abs(inverse.v)), f32x4.abs(inverse.w)));
}

function limitOf(roller: Roller): f32 {
  let load: f32 = 0;
  for (let i = 0; i < roller.manifold.count; i++) load += laneValue(changetype<usize>(roller.lane.point(i)), offsetof<Point>('impulse'));
  return roller.lever * load;
}

/** Where the angular values of an end are, in a batch's arrays. */
// @inline
function angularSlotOf(batch: Batch, roller: Roller, end: usize): usize {
  return batch.end + load<usize>(changetype<usize>(roller.lane) + 16 * end);
}

function exertTorque(batch: Batch, roller: Roller, impulse: v128): void {
  batch.addFiniteVelocity(angularSlotOf(batch, roller, 0), roller.a.worldInverseInertia.times(impulse));
  batch.addFiniteVelocity(angularSlotOf(batch, roller, 1), roller.b.worldInverseInertia.times(f32x4.neg(impulse)));
}

export function warmStartRollers(batch: Batch, first: Roller | null): void {
  for (let roller = first; roller != null; roller = roller!.next) exertTorque(batch, roller, roller.impulse);
}

/** Before the relax pass, so that friction has the last word. */
export function solveRollers(batch: Batch, first: Roller | null): void {
  for (let roller = first; roller != null; roller = roller!.next) {
    const spin = withoutW(sub(batch.velocity(angularSlotOf(batch, roller, 0)), batch.velocity(angularSlotOf(batch, roller, 1))));
    const impulse = clampLength(addScaled(roller.impulse, spin, -roller.inertia), limitOf(roller));
    exertTorque(batch, roller, sub(impulse, roller.impulse));
    roller.impulse = impulse;
    roller.total = add(roller.total, impulse);
  }
}

/** After the manifolds are saved. */
export function saveRollers(batch: Batch, first: Roller | null): void {
  for (let roller = first; roller != null; roller = roller!.next) {
    const manifold = roller.manifold;
    manifold.rollingTorque = scale(roller.impulse, batch.rate);
    manifold.torque = addScaled(manifold.torque, roller.total, (1 / settings().fixedDt) as f32);
  }
}
