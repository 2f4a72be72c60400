// What one tick works on. It lives on the scratch stack.
import { least } from '../math/scalar';
import { itemAt } from '../memory/tables';
import { Node, NodeFlag } from './node';

/** Awake particles and bodies that contacts and links join. They share a substep count and fall asleep together. */
@unmanaged
export class Island {
  /** What it costs, in particles. */
  size: i32;
  /** Kilograms. */
  mass: f32;
  /** Every NodeFlag of its members. */
  flags: i32;
  contactMultiplier: f32;
  linkMultiplier: f32;
  /** Metres: the most that a member is expected to move, and the least tolerance of any. */
  mostTravel: f32;
  leastTolerance: f32;
  /** How many of its bodies bore a load on a point or an edge in the last tick, and how many others did on a face of a free body. The solver counts them. */
  pointLoadedBodies: i32;
  stackedBodies: i32;
  /** The sums of ../solver/line-search.ts. */
  contactWork: f32;
  contactNorm: f32;
  batch: Work;
  isRestless: bool;
  /** A fluid drags some of it. */
  isDamped: bool;
  /** It has reached the end of the tick, even if its batch was cut. */
  isFinished: bool;
  /** It is to be tried in joint space, and so gets a batch of its own. */
  isInJointSpace: bool;
}

@unmanaged
export class Member {
  node: i32;
  island: Island;
  // What its batch needs to know to give it a slot.
  radius: f32;
  leaf: u8;
  isLinked: bool;
  isBody: bool;
}

/** When a joint's island is to be solved in joint space. */
export enum JointSpaceWish {
  Never,
  AtLock,
  /** Also while it touches nothing. */
  WhileFree,
}

@unmanaged
export class LiveLink {
  link: i32;
  /** Its ends. Copies of the link's fields save most passes from touching its record. */
  a: Node;
  b: Node;
  /** A LinkKind. */
  kind: u8;
  /** A free chain has solved it. */
  isSolved: bool;
  colour: u8;
  isDirect: bool;

  /** From the routing of joints until batches are assigned, this overlays `colour`: a JointSpaceWish. */
  @inline
  get wish(): i32 {
    return this.colour;
  }

  set wish(value: i32) {
    this.colour = value as u8;
  }
}

/** All that an interval works on, or the part of that which is solved as one batch. */
@unmanaged
export class Work {
  contacts: usize;
  contactCount: i32;
  /** While threads find contacts: where the contacts of each chunk of pairs end. */
  chunkEnds: usize;
  links: usize;
  linkCount: i32;
  /** The heads of two lists: the awake pairs with a deformable's proxy, and the TriangleContacts that no batch has claimed. */
  firstProxyPair: i32;
  triangleContacts: usize;
  /** The first of its LiveVehicles. */
  vehicles: usize;
  /** The awake nodes that the solver moves. */
  members: usize;
  memberCount: i32;
  /** The ids of the awake nodes that are fixed. */
  pins: usize;
  pinCount: i32;
  /** The first of its batches or, in a batch, the next. */
  next: Work | null;
  /** In a batch: the sum of the sizes of its islands, and their substep multiplier. */
  size: i32;
  multiplier: f32;
  /** In a batch that was cut: the seconds that it has left of the tick. */
  timeLeft: f32;
  /** The number of contacts and links in all batches. */
  constraintsInAll: i32;
  /** In a batch: its links are to be projected before the first substep. */
  isDisplaced: bool;
  /** In a batch: see `Island`. */
  isInJointSpace: bool;
  /** In a batch: it has a link or a contact for the direct solver. */
  hasDirect: bool;
  /** Some dynamic body is awake, or some contact has a manifold. */
  hasBodies: bool;
  /** How many pairs needed a manifold when the Manifolds table was full, or woke after the pairs with meshes were updated. */
  missingManifolds: i32;
  /** Some manifold has initial overlap, which no load has caused. */
  hasOverlap: bool;
  /** Some linked particle is buried in a solid. */
  hasBuried: bool;

  @inline
  memberAt(index: i32): Member {
    return itemAt<Member>(this.members, index);
  }

  @inline
  linkAt(index: i32): LiveLink {
    return itemAt<LiveLink>(this.links, index);
  }

  @inline
  pinAt(index: i32): i32 {
    return load<i32>(this.pins + (index << 2));
  }
}

/** Marks a Contact as a placeholder for a pair that must be processed later, on a single thread. */
export const POSTPONED: u8 = 255;

@unmanaged
export class Contact {
  pair: i32;
  /** `a` is never a fixed node. */
  a: Node;
  b: Node;
  colour: u8;
  /** The number of points in its manifold, or 0 if it has none, or POSTPONED. */
  points: u8;
  /** `b` is fixed. */
  isAnchored: bool;
  /** It has a manifold that bears no load, and is not expected to in this interval. */
  isIdle: bool;

  /** The address of its lane in a ContactBlock. Once it has one, this overlays `a`. */
  @inline
  get lane(): usize {
    return changetype<usize>(this.a);
  }

  @inline
  setLane(address: usize): void {
    this.a = changetype<Node>(address);
  }

  /** After the solver, this overlays `b`: its normal impulse over the tick or, if it had none, minus its separation. */
  @inline
  get outcome(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Contact>('b'));
  }

  @inline
  setOutcome(impulse: f32, separation: f32): void {
    store<f32>(changetype<usize>(this), impulse > 0 ? impulse : least(-separation, 0), offsetof<Contact>('b'));
  }
}

// @inline
export function contactAt(contacts: usize, index: i32): Contact {
  return itemAt<Contact>(contacts, index);
}

/** Between `gatherIslands` and the solver, a node's slot is its island. */
// @inline
export function islandOf(node: Node): Island {
  return changetype<Island>(node.slot as usize);
}

// @inline
export function freeEndOf(live: LiveLink): Node {
  return live.a.has(NodeFlag.Fixed) ? live.b : live.a;
}
