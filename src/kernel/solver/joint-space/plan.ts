// Lays an island out as trees of bodies. A joint belongs to a tree if it is the first that holds its `b`, and closes no loop.
import { fitsJointSpace } from '../../islands/joint-space';
import { Vector64, vector64At } from '../../math/spatial';
import { wOf } from '../../math/vector';
import { clearBytes, scratchTop, take, takeArray, takeZeroed } from '../../memory/scratch';
import { NONE, TableId } from '../../memory/tables';
import { Collider, colliderAt } from '../../state/collider';
import { couplingOf, firstTermOn, nextTermOn, Term, termAt } from '../../state/coupling';
import { firstKey, nextKey } from '../../state/edge';
import { ABOUT_N, ABOUT_S, ABOUT_T, ALL_AXES, ALONG_N, ALONG_S, ALONG_T, Joint, jointAt, jointOf, JointType } from '../../state/joint';
import { Link, linkAt, LinkFlag } from '../../state/link';
import { manifoldAt } from '../../state/manifold';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Pair, pairAt } from '../../state/pair';
import { Rigid, rigidOf, WORLD } from '../../state/rigid';
import { fingerprintOf } from '../../state/seal';
import { Integrator, settings } from '../../state/settings';
import { contactAt, Work } from '../../state/work';
import { isSuspended } from '../joints/couplings';
import { measureAhead } from '../joints/measure';
import { anchorIn, rotationIn } from './kinematics';
import { Closure, Coordinate, COORDINATE_BYTES, CoordinateTerm, Multibody, temporary, TouchPoint, TREE_BODY_BYTES, TREE_BODY_HEAD, TreeBody } from './records';

/** The cost grows with the cube of the degrees of freedom. */
const MOST_DOFS = 256;

/** Seen through a window that puts its 1 in the right place, this is the Jacobian of any degree of freedom. */
const UNIT_ROW = memory.data<f64>([0, 1, 0]);

/** Returns null if the island has something that only the other solvers know. */
export function planMultibody(work: Work, integrator: i32): Multibody | null {
  if (work.triangleContacts != 0 || work.vehicles != 0) return null;
  const system = changetype<Multibody>(takeArray<Multibody>(1));
  system.integrator = integrator;
  system.ground = takeBody(WORLD);
  system.ground.rotation.w = 1;
  for (let i = 0; i < work.memberCount; i++) {
    const id = work.memberAt(i).node;
    if (!nodeAt(id).has(NodeFlag.Dynamic) || rigidOf(id).locks != 0 || (settings().hasFluids && meetsFluid(id))) return null;
    nodeAt(id).slot = changetype<i32>(takeBody(id));
  }
  system.origin.setScaled(changetype<Vector64>(nodeAt(work.memberAt(0).node)), 1);
  for (let i = 0; i < work.linkCount; i++) if (!planLink(system, linkAt(work.linkAt(i).link))) return null;
  for (let i = 0; i < work.contactCount; i++) if (!planContact(system, pairAt(contactAt(work.contacts, i).pair))) return null;
  system.dofs = scratchTop();
  for (let i = 0; i < work.memberCount; i++) listBody(system, treeBodyOf(system, work.memberAt(i).node));
  system.dofsEnd = scratchTop();
  if (system.count > MOST_DOFS) return null;
  const stride: usize = 16 * ((system.count + 1) >> 1);
  system.stride = stride;
  system.masses = take(2 * stride * system.count);
  system.matrix = system.masses + stride * system.count;
  system.pivots = takeZeroed(7 * stride);
  system.steps = system.pivots + stride;
  system.accelerations = system.steps + stride;
  system.imbalance = system.accelerations + stride;
  system.reactions = system.imbalance + stride;
  system.bias = system.reactions + stride;
  system.spare = system.bias + stride;
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    if (jointOf(closure.link).type != JointType.Distance) continue;
    closure.length = takeDerived(system, jointOf(closure.link));
    changetype<Coordinate>(closure.length).end = max(closure.a.span, closure.b.span);
  }
  for (let i = 0; i < work.linkCount; i++) if (!planCouplingsOn(system, linkAt(work.linkAt(i).link))) return null;
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    const length = closure.length;
    if (length == null) continue;
    length.next = system.derived;
    system.derived = length;
  }
  system.coordinates = system.derived;
  for (let at = system.dofsEnd; at > system.dofs;) {
    const dof = changetype<Coordinate>((at -= COORDINATE_BYTES));
    if (dof.options == jointAt(NONE)) continue;
    dof.next = system.coordinates;
    system.coordinates = dof;
  }
  return system;
}

function takeBody(id: i32): TreeBody {
  const body = changetype<TreeBody>(take(TREE_BODY_BYTES));
  clearBytes(changetype<usize>(body), TREE_BODY_HEAD);
  body.id = id;
  body.rigid = rigidOf(id);
  return body;
}

function meetsFluid(id: i32): bool {
  for (let key = firstKey(TableId.Pairs, id); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const pair = pairAt(key >> 1);
    if (colliderAt(pair.firstCollider).fluidDensity + colliderAt(pair.collider).fluidDensity > 0) return true;
  }
  return false;
}

/** One that is fixed gets a new record each time. */
function treeBodyOf(system: Multibody, id: i32): TreeBody {
  const node = nodeAt(id);
  if (node.isActive) return changetype<TreeBody>(node.slot as usize);
  const body = takeBody(id);
  body.position.setSum(changetype<Vector64>(node), system.origin, -1);
  body.rotation.copy(rotationIn(body.rigid)).normalize();
  body.fingerprint = fingerprintOf(id);
  if (!node.has(NodeFlag.Awake)) return body;
  body.velocity.setTurning(temporary<Vector64>(0).widen(body.rigid.angularVelocity), body.position);
  body.velocity.linear.setSum(body.velocity.linear, temporary<Vector64>(0).widen(node.travel), 1 / settings().timeLeft);
  return body;
}

function planLink(system: Multibody, link: Link): bool {
  if ((nodeAt(link.a).flags | nodeAt(link.b).flags) & (NodeFlag.Particle | NodeFlag.Pointer)) return false;
  const a = treeBodyOf(system, link.a);
  const b = treeBodyOf(system, link.b);
  if (link.has(LinkFlag.Joint)) {
    const joint = jointOf(link);
    if (!fitsJointSpace(link)) return false;
    const isBall = joint.type == JointType.Ball;
    const isDistance = joint.type == JointType.Distance;
    const canClose = isDistance || joint.type == JointType.Fixed || (isBall && !joint.hasEffort && !joint.hasLimits);
    if (!isDistance && !(canClose && joint.softness.isGiven) && nodeAt(link.b).isActive && b.parent == null && !hangsFrom(a, b)) {
      b.parent = a;
      b.link = link;
      b.joint = joint;
      // Only the other solvers feel the acceleration of a kinematic body.
      return nodeAt(link.a).isActive || !nodeAt(link.a).has(NodeFlag.Awake);
    }
    if (!canClose) return false;
  } else if (link.breakForce < Infinity || link.reeled != 0) return false;
  const closure = changetype<Closure>(takeArray<Closure>(1));
  closure.link = link;
  closure.a = a;
  closure.b = b;
  closure.next = system.closures;
  system.closures = closure;
  return true;
}

function hangsFrom(body: TreeBody | null, root: TreeBody): bool {
  while (body != null && body != root) body = body!.parent;
  return body != null;
}

function planContact(system: Multibody, pair: Pair): bool {
  if (!pair.isRigid || pair.ownCollider == NONE || hasTraction(colliderAt(pair.ownCollider)) || hasTraction(colliderAt(pair.collider))) return false;
  const manifold = manifoldAt(pair.manifold);
  const a = nodeAt(pair.a).has(NodeFlag.Awake) ? treeBodyOf(system, pair.a) : system.ground;
  const b = nodeAt(pair.b).has(NodeFlag.Awake) ? treeBodyOf(system, pair.b) : system.ground;
  const centre = temporary<Vector64>(0).setSum(changetype<Vector64>(nodeAt(pair.a)), system.origin, -1);
  for (let i = 0; i < manifold.count; i++) {
    const point = changetype<TouchPoint>(take(offsetof<TouchPoint>()));
    point.widen(manifold.pointAt(i)).setSum(point, centre, 1);
    point.separation = wOf(manifold.pointAt(i));
    point.pair = pair;
    point.index = i;
    point.a = a;
    point.b = b;
    point.next = system.points;
    system.points = point;
  }
  return true;
}

// @inline
function hasTraction(collider: Collider): bool {
  if (!(settings().hasConveyors | settings().hasRolling)) return false;
  return collider.rollingResistance + abs(collider.surfaceX) + abs(collider.surfaceY) + abs(collider.surfaceZ) > 0;
}

/** Lists a body after its parent, and gives it its degrees of freedom. */
function listBody(system: Multibody, body: TreeBody): void {
  if (body.isListed) return;
  if (body.parent == null) body.parent = system.ground;
  const parent = changetype<TreeBody>(body.parent);
  if (parent.parent != null || nodeAt(parent.id).isActive) listBody(system, parent);
  body.isListed = true;
  body.mass = traitsAt(body.id).mass;
  body.previous = system.last;
  if (system.last != null) changetype<TreeBody>(system.last).next = body;
  else system.first = body;
  system.last = body;
  body.dofs = scratchTop();
  body.lastDof = parent.lastDof;
  const joint = body.joint;
  // MuJoCo moves a free body's origin in a straight line through a step. The centre of mass is more exact.
  if (joint != null) body.pivot.setScaled(anchorIn(changetype<Link>(body.link).pointB), 1);
  else if (system.integrator != Integrator.Midpoint) body.pivot.setScaled(vector64At(changetype<usize>(body.rigid) + offsetof<Rigid>('originX')), 1);
  body.hasBall = joint == null || joint.free == ALL_AXES || joint.type == JointType.Ball;
  if (joint == null || joint.free == ALL_AXES) {
    for (let i = 0; i < 6; i++) addDof(system, body, joint == null ? jointAt(NONE) : joint.on((FLOATING_AXES >> (4 * i)) & 15)).isOfBall = i >= 3;
  } else if (body.hasBall) {
    for (let i = 0; i < 3; i++) addDof(system, body, joint).isOfBall = true;
  } else if (joint.isSequence) {
    for (let part: Joint | null = joint; part != null; part = part!.follower) addDof(system, body, part);
  } else if (joint.free != 0) {
    addDof(system, body, joint.on(ctz(joint.free)));
  }
}

/** Four bits for each degree of freedom of a generic joint: its axis. */
const FLOATING_AXES = ALONG_N | (ALONG_S << 4) | (ALONG_T << 8) | (ABOUT_N << 12) | (ABOUT_S << 16) | (ABOUT_T << 20);

function addDof(system: Multibody, body: TreeBody, options: Joint): Coordinate {
  const dof = changetype<Coordinate>(takeZeroed(COORDINATE_BYTES));
  dof.end = 8 * ++system.count;
  dof.begin = (dof.end - 8) & ~15;
  dof.jacobian = UNIT_ROW + 16 - dof.end;
  dof.options = options;
  dof.parent = body.lastDof;
  body.lastDof = dof;
  return dof;
}

/** Lists the couplings whose first term with a dynamic body is on a link. */
function planCouplingsOn(system: Multibody, link: Link): bool {
  for (let first = link.has(LinkFlag.Coupled) ? firstTermOn(link) : NONE; first != NONE; first = nextTermOn(first)) {
    const record = couplingOf(first);
    let leading = record.firstSummand;
    while (!isSolved(termAt(leading).link)) leading = termAt(leading).nextSummand;
    if (leading != first) continue;
    if (isSuspended(record)) return false;
    const coupling = takeDerived(system, record);
    coupling.begin = system.stride;
    coupling.next = system.derived;
    system.derived = coupling;
    for (let id = record.firstSummand; id != NONE; id = termAt(id).nextSummand) {
      const term = changetype<CoordinateTerm>(takeArray<CoordinateTerm>(1));
      term.ratio = termAt(id).ratio;
      term.coordinate = isSolved(termAt(id).link) ? coordinateOfTerm(system, termAt(id)) : takeGiven(system, jointAt(termAt(id).joint));
      term.next = coupling.terms;
      coupling.terms = term;
      coupling.begin = min(coupling.begin, term.coordinate.begin);
      coupling.end = max(coupling.end, term.coordinate.end);
    }
  }
  return true;
}

// @inline
function isSolved(link: Link): bool {
  return nodeAt(link.a).isActive || nodeAt(link.b).isActive;
}

function coordinateOfTerm(system: Multibody, term: Term): Coordinate {
  for (let closure = system.closures; closure != null; closure = closure!.next) if (closure.link == term.link) return changetype<Coordinate>(closure.length);
  let at = treeBodyOf(system, term.link.b).dofs;
  while (changetype<Coordinate>(at).options != jointAt(term.joint)) at += COORDINATE_BYTES;
  return changetype<Coordinate>(at);
}

/** For a joint with no dynamic body. It has no Jacobian, and moves evenly. */
function takeGiven(system: Multibody, joint: Joint): Coordinate {
  const given = changetype<Coordinate>(takeZeroed(COORDINATE_BYTES));
  measureAhead(joint.link, settings().timeLeft);
  // No solver counts its whole turns.
  given.position = joint.lastPosition = joint.position;
  given.speed = joint.velocity;
  given.begin = system.stride;
  given.next = system.given;
  system.given = given;
  return given;
}

function takeDerived(system: Multibody, options: Joint): Coordinate {
  const coordinate = changetype<Coordinate>(takeZeroed(COORDINATE_BYTES));
  coordinate.options = options;
  coordinate.jacobian = take(system.stride);
  return coordinate;
}
