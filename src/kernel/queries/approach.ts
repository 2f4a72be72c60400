// How fast the two ends of a pair met in the interval that has just run. A node's travel still holds the velocity that it began with,
// and the angular velocities are noted before the solver changes them.
import { planeAlong } from '../geometry/sphere-sweep';
import { CONTACT_MARGIN, planeBetween } from '../geometry/spheres';
import { cross } from '../math/rotation';
import { most } from '../math/scalar';
import { add, dot, lengthOf, scale, sub, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { memberAfter } from '../memory/bitset';
import { take } from '../memory/scratch';
import { NONE, table, TableId } from '../memory/tables';
import { colliderAt } from '../state/collider';
import { accelerationOf } from '../state/input';
import { manifoldAt, reportedEnd } from '../state/manifold';
import { MOVING_BODY, Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair } from '../state/pair';
import { rigidOf, rigidOfNode } from '../state/rigid';
import { settings } from '../state/settings';

/** A point may have met the other shape if its speed would take it there in this many intervals. Other contacts can hasten it. */
const REACH: f32 = 1.5;
/** A point was stopped if it kept less than this share of its approach. */
const STOPPED: f32 = 0.5;
/** Points with at least this share of the greatest speed strike together. */
const TOGETHER: f32 = 0.9;

/** Before the solver runs: lists the angular velocities of what is awake on the scratch stack, by the ids of their Rigids. */
export function noteSpins(): usize {
  const spins = take(16 * (table(TableId.Rigids).count + 1));
  for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id))
    v128.store(spins + 16 * traitsAt(id).rigid, rigidOf(id).angularVelocity);
  return spins;
}

/** The plane that the contact of a plain pair had. xyz: its normal. w: the separation at the start of the interval. */
export function lastPlaneOf(pair: Pair): v128 {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  const approach = withoutW(sub(a.travel, b.travel));
  const path = traitsAt(pair.a).path;
  return pair.collider == NONE
    ? planeBetween(sub(add(a.to(b), path), traitsAt(pair.b).path), f32x4.neg(approach), a.radius + b.radius, pair.a)
    : planeAlong(colliderAt(pair.collider), a.x - xOf(path), a.y - yOf(path), a.z - zOf(path), a.radius, approach);
}

/** A quick upper bound on the speed that `approachOf` gives. */
export function mostApproachOf(pair: Pair): f32 {
  const a = nodeAt(reportedEnd(pair, pair.a));
  const b = nodeAt(reportedEnd(pair, pair.b));
  return (lengthOf(sub(a.travel, b.travel)) + extraTravelOf(a) + extraTravelOf(b)) / (settings().timeLeft as f32);
}

// @inline
function extraTravelOf(node: Node): f32 {
  return rigidOfNode(node).sweep + 2 * REACH * (wOf(node.travel) - lengthOf(node.travel));
}

/**
 * w: the speed at which its fastest point met. xyz: for a manifold, the middle of the points that were about as fast, from the first node.
 * If the two already touched, only points that were stopped count. With no `spins`, rotation is left out.
 */
export function approachOf(pair: Pair, spins: usize, wasTouching: bool): v128 {
  if (!pair.isRigid) return withW(zero(), speedAt(pair, spins, lastPlaneOf(pair), zero(), wasTouching));
  const manifold = manifoldAt(pair.manifold);
  let fastest: f32 = 0;
  let sum = zero();
  for (let i = 0; i < manifold.count; i++) {
    const point = manifold.pointAt(i);
    // A blow in the last substep of an interval may be finished only in the next.
    if (wasTouching && manifold.wasStruck && abs(wOf(point)) < CONTACT_MARGIN * manifold.minExtent) continue;
    const speed = speedAt(pair, spins, withW(manifold.normal, wOf(point)), point, wasTouching);
    if (speed * TOGETHER > fastest) sum = zero();
    fastest = most(fastest, speed);
    if (speed >= fastest * TOGETHER) sum = add(sum, withW(point, 1));
  }
  return withW(scale(sum, 1 / most(wOf(sum), 1)), fastest);
}

/** `arm` is from the first node. The speed u grows to √(u² + 2·a·s) over the separation s, at the closing acceleration a. */
function speedAt(pair: Pair, spins: usize, plane: v128, arm: v128, wasTouching: bool): f32 {
  const a = reportedEnd(pair, pair.a);
  const b = reportedEnd(pair, pair.b);
  const armB = pair.isRigid ? add(arm, manifoldAt(pair.manifold).fromB) : zero();
  const before = most(dot(plane, sub(velocityBefore(b, spins, armB), velocityBefore(a, spins, arm))), 0);
  const separation = most(wOf(plane), 0);
  const speed = sqrt<f32>(most(before * before + 2 * separation * dot(plane, sub(fallOf(b), fallOf(a))), 0));
  if (!(separation <= speed * REACH * (settings().timeLeft as f32))) return 0;
  return wasTouching && dot(plane, sub(velocityAfter(b, armB), velocityAfter(a, arm))) > STOPPED * before ? 0 : speed;
}

function velocityBefore(id: i32, spins: usize, arm: v128): v128 {
  const node = nodeAt(id);
  const velocity = scale(withoutW(node.travel), (1 / settings().timeLeft) as f32);
  const hasSpin = spins != 0 && node.has(NodeFlag.Awake) && node.has(MOVING_BODY);
  return hasSpin ? add(velocity, cross(v128.load(spins + 16 * traitsAt(id).rigid), arm)) : velocity;
}

function velocityAfter(id: i32, arm: v128): v128 {
  return add(nodeAt(id).has(NodeFlag.Fixed) ? velocityBefore(id, 0, arm) : traitsAt(id).velocity, cross(rigidOf(id).angularVelocity, arm));
}

/** Its acceleration. What is slower than half an interval of that would make it is taken to rest on something. */
function fallOf(id: i32): v128 {
  const travel = nodeAt(id).travel;
  const isResting = lengthOf(travel) <= (wOf(travel) - lengthOf(travel)) * 0.5;
  return isResting || nodeAt(id).has(NodeFlag.Fixed) ? zero() : accelerationOf(id);
}
