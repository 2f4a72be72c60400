// Chooses the solver for each cluster: a set of bodies connected by links and joints. Iteration is several times cheaper, and holds
// a lone joint, or a small tree of similar masses that is not attached to anything fixed. Any other cluster goes to the direct solver.
import { most } from '../math/scalar';
import { dot, lengthOf } from '../math/vector';
import { takeArray } from '../memory/scratch';
import { NONE } from '../memory/tables';
import { localOf } from '../state/anchor';
import { ABOUT_N, ALONG_N, Joint, jointOf, JointType, MotorMode } from '../state/joint';
import { linkAt, LinkKind } from '../state/link';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt } from '../state/pair';
import { rigidOfNode } from '../state/rigid';
import { settings } from '../state/settings';
import { Contact, contactAt, freeEndOf, JointSpaceWish, LiveLink, Work } from '../state/work';
import { needsDirect, rootOf } from './islands';
import { fitsJointSpace } from './joint-space';
import { promote } from './promotion';
import { BASE_RATE, baseSubsteps } from './substeps';

const MOST_JOINTS = 16;
/** The mass of a cluster, over that of its lightest body. */
const MOST_MASS_RATIO: f32 = 64;
/**
 * Limits on leverage: the inverse mass that rotation adds at a body's anchor, over the inverse mass at its centre.
 * Beyond the first, f32 loses the body's mass. Beyond the second, a body among several joints acts as if it were light.
 */
const MOST_LEVERAGE: f32 = 1000;
const MOST_SHARED_LEVERAGE: f32 = 32;
/** The limit on trace(I) × trace(I⁻¹), for a body's inertia I. Beyond it, f32 loses a slender body's response to a torque across its length. */
const MOST_SLENDERNESS: f32 = 2000;
/** Radians in a substep at multiplier 1. Beyond this, iterated joints shake, and can gain energy. */
const MOST_ROTATION: f32 = 0.5;

/** Radians a second. A longer chain whips, which needs the direct solver, and a wheel on its axle is exact at any speed. */
const WHIRLING: f32 = 10;
const MOST_WHIRLING_JOINTS = 4;
const LEAST_WHIRLING_LEVERAGE: f32 = 1e-4;

@unmanaged
class Cluster {
  mass: f32;
  mostInverseMass: f32;
  leverage: f32;
  bodies: i32;
  joints: i32;
  flags: i32;
  isAnchored: bool;
  canBreak: bool;
  isHard: bool;
  /** It has something that joint space does not take. */
  isIrregular: bool;
  /** A motor, a spring, a ram or a user's force acts on it. */
  isDriven: bool;
  /** It is in joint space already. Each change of solver costs some energy, so it stays. */
  wasWhirling: bool;
  /** Radians a second: the fastest that any of its bodies turns, squared. */
  squaredSpin: f32;

  /** Whether it is a small, anchored tree that coasts fast. Between free bodies, its joints would gain or lose energy with the cube of the angle of a substep. */
  @inline
  get isWhirling(): bool {
    // A loose one soon hits something, and each change of solver can add energy.
    const isTree = this.isAnchored && this.joints == this.bodies;
    const isSmall = this.joints <= MOST_WHIRLING_JOINTS && this.mass * this.mostInverseMass <= MOST_MASS_RATIO;
    return !this.isDriven && isTree && isSmall && (this.wasWhirling || this.squaredSpin > WHIRLING * WHIRLING) && this.leverage > LEAST_WHIRLING_LEVERAGE;
  }

  @inline
  get isDirect(): bool {
    if (this.isHard || this.flags & (NodeFlag.Displaced | NodeFlag.Promoted) || this.mass * this.mostInverseMass > MOST_MASS_RATIO) return true;
    if (this.leverage > (this.bodies > 1 ? MOST_SHARED_LEVERAGE : MOST_LEVERAGE)) return true;
    return this.joints > 1 && (this.isAnchored || this.canBreak || this.joints >= this.bodies || this.joints > MOST_JOINTS);
  }
}

// @inline
function clusterOf(node: Node): Cluster {
  return changetype<Cluster>(traitsAt(rootOf(node.parent)).cluster);
}

/** Call this after links have joined their nodes in the union-find, and before contacts have. */
export function routeJoints(work: Work): void {
  for (let i = 0; i < work.linkCount; i++) traitsAt(rootOf(freeEndOf(work.linkAt(i)).parent)).cluster = 0;
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    const root = traitsAt(rootOf(freeEndOf(live).parent));
    if (root.cluster == 0) root.cluster = takeArray<Cluster>(1);
    const cluster = changetype<Cluster>(root.cluster);
    if (live.kind == LinkKind.Joint) addJoint(cluster, live);
    else cluster.isHard = cluster.isIrregular = true;
  }
  for (let i = 0; i < work.memberCount; i++) {
    const node = nodeAt(work.memberAt(i).node);
    if (!(node.has(NodeFlag.Jointed) && node.has(NodeFlag.Linked))) continue;
    const cluster = clusterOf(node);
    traitsAt(work.memberAt(i).node).cluster = changetype<usize>(cluster);
    cluster.bodies++;
    cluster.mass += 1 / node.inverseMass;
    cluster.mostInverseMass = most(cluster.mostInverseMass, node.inverseMass);
    cluster.flags |= node.flags;
  }
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (live.kind != LinkKind.Joint) continue;
    const cluster = clusterOf(freeEndOf(live));
    const held = cluster.isAnchored || (cluster.isDirect && !(cluster.flags & NodeFlag.Promoted)) ? NodeFlag.Held : 0;
    live.isDirect = cluster.isDirect;
    live.wish = cluster.isIrregular ? JointSpaceWish.Never : cluster.isWhirling ? JointSpaceWish.WhileFree : JointSpaceWish.AtLock;
    jointOf(linkAt(live.link)).isAlone = cluster.joints == 1;
    live.a.flags = (live.a.flags & ~NodeFlag.Held) | held;
    live.b.flags = (live.b.flags & ~NodeFlag.Held) | held;
  }
  // A jointed figure's contact with itself goes to the direct solver too. Iterated against exact joints, it would wind up and shake the figure.
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.a.has(NodeFlag.Held) && isSelfContact(contact)) promote(pairAt(contact.pair));
  }
}

function addJoint(cluster: Cluster, live: LiveLink): void {
  const link = linkAt(live.link);
  const joint = jointOf(link);
  cluster.joints++;
  if ((live.a.flags | live.b.flags) & NodeFlag.Fixed) cluster.isAnchored = true;
  if (joint.breakForce < Infinity || joint.breakTorque < Infinity) cluster.canBreak = true;
  if (
    needsDirect(live) ||
    joint.directTime > 0 ||
    isStiff(joint.on(joint.isSlider ? ALONG_N : ABOUT_N), live) ||
    isHardToIterate(live.a) ||
    isHardToIterate(live.b)
  )
    cluster.isHard = true;
  if (!cluster.isIrregular && !fitsJointSpace(link)) cluster.isIrregular = true;
  if (joint.seal != 0) cluster.wasWhirling = true;
  if (joint.type == JointType.Distance || traitsAt(link.a).input != NONE || traitsAt(link.b).input != NONE) cluster.isDriven = true;
  for (let part: Joint | null = joint; part != null; part = part!.follower) {
    if (part.stiffness > 0 || (part.mode == MotorMode.Effort ? part.target : part.maxEffort) != 0) cluster.isDriven = true;
  }
  const spinA = rigidOfNode(live.a).angularVelocity;
  const spinB = rigidOfNode(live.b).angularVelocity;
  cluster.squaredSpin = most(cluster.squaredSpin, most(dot(spinA, spinA), dot(spinB, spinB)));
  cluster.leverage = most(cluster.leverage, most(leverageOf(live.a, link.pointA), leverageOf(live.b, link.pointB)));
}

/** The sum of a body's inverse moments of inertia. */
function inverseInertiaTraceOf(end: Node): f32 {
  return rigidOfNode(end).inverseInertia.trace;
}

/** Whether a joint's spring, armature or motor outweighs the inertia of its bodies within a substep. */
function isStiff(joint: Joint, live: LiveLink): bool {
  const h = settings().fixedDt / baseSubsteps();
  let mass = joint.armature + h * (joint.damping + h * joint.stiffness);
  if (joint.mode != MotorMode.Off && joint.mode != MotorMode.Effort) {
    // A motor with no gains counts as stiff if it can add a unit of speed in a substep.
    const gains = joint.d + h * (joint.p + h * joint.i);
    mass += !joint.hasGains ? joint.maxEffort * h : joint.mode == MotorMode.Velocity ? gains : gains * h;
  }
  if (mass == 0) return false;
  return mass * (joint.isSlider ? live.a.inverseMass + live.b.inverseMass : inverseInertiaTraceOf(live.a) + inverseInertiaTraceOf(live.b)) > 1;
}

/** Whether a body has locked axes, or is too slender or turns too fast for iteration. */
function isHardToIterate(end: Node): bool {
  const rigid = rigidOfNode(end);
  return (
    rigid.locks != 0 ||
    rigid.inertia.trace * inverseInertiaTraceOf(end) > MOST_SLENDERNESS ||
    lengthOf(rigid.angularVelocity) > MOST_ROTATION * (BASE_RATE as f32)
  );
}

function leverageOf(end: Node, point: i32): f32 {
  const arm = localOf(end, point);
  return (inverseInertiaTraceOf(end) * dot(arm, arm) - dot(arm, rigidOfNode(end).inverseInertia.times(arm))) / (end.inverseMass + 1e-30);
}

/** Whether a contact is between two jointed bodies of one cluster. Valid from `routeJoints` until the contact has a lane. */
export function isSelfContact(contact: Contact): bool {
  const pair = pairAt(contact.pair);
  const both = contact.a.flags & contact.b.flags;
  return (both & NodeFlag.Jointed) != 0 && (both & NodeFlag.Linked) != 0 && contact.b.isActive && traitsAt(pair.a).cluster == traitsAt(pair.b).cluster;
}
