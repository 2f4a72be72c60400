// A node is anything with a position that links and contacts can end on: a particle, a body,
// or the anchor of a link. Its record is split in two, so that loops over pairs touch one cache line.
import { recordAt, TableId } from '../memory/tables';
import { Place, placeAt } from './place';

export enum NodeFlag {
  Particle = 1,
  /** It has infinite mass: a pinned particle, a static or kinematic body, or an anchor. */
  Fixed = 2,
  Disabled = 4,
  /** A member of AwakeNodes. A fixed node is one only while it is being moved. */
  Awake = 8,
  /** A vertex of a surface. */
  Cloth = 16,
  /** It has more neighbours than it may keep pairs with, so it picks them again every tick. */
  Crowded = 32,
  /** An edit may have left its links at the wrong length. */
  Displaced = 64,
  /** Its links may now fit the direct solver. */
  Rewired = 128,
  /** It has, or once had, a PassThrough link. */
  HasPassThrough = 256,
  /** In this tick: it has a link. */
  Linked = 512,
  /** In this tick: a contact with friction pushed it. */
  Frictional = 1024,
  /** A body that the solver moves. */
  Dynamic = 2048,
  /** A body that is Fixed, but moves at a set velocity or along a path. */
  Kinematic = 4096,
  /** Its velocity comes from a path of moveTo targets, and is cleared when the path ends. */
  FollowsPath = 8192,
  Anchor = 16384,
  /** A body with a shape that reports overlaps, and makes no contacts. */
  Sensor = 32768,
  /** The static body that is the world's ground. */
  Ground = 65536,
  /** A particle whose contacts are reported. */
  Watched = 131072,
  /** The current query ignores it. */
  Ignored = 262144,
  /** The pin that a grab draws its object to. */
  Pointer = 524288,
  /** In this tick: one of its contacts with another body is promoted to the direct solver. */
  Promoted = 1048576,
  /** As of the last tick: it has a joint. */
  Jointed = 2097152,
  /** As of the last tick: its joints hold it to something fixed, or are solved by the direct solver. */
  Held = 4194304,
  /** A deformable's proxy: the body whose collider bounds its triangles in the broad phase. It is Fixed and Kinematic, and never awake. */
  Proxy = 8388608,
  /** A vertex of a solid deformable. */
  MeshVertex = 16777216,
  /** A vertex that never pairs with another of its deformable, and so needs no pairs while nothing is near the deformable. */
  Deferred = 33554432,
  /** A body whose pairs may be parent pairs (see ./parent-pairs.ts). */
  Custom = 67108864,
  /** In this interval: it has a contact. */
  Touching = 134217728,
  /** In this interval: it has a contact with something fixed that moves, and so can do work on it. */
  Pushed = 268435456,
  /** In this interval: it has left its motion bounds, has sunk deep into something fixed, or is a fast mesh near another. */
  Strayed = 536870912,
  /** A thread has found that its fat bounds still hold it. The serial step that follows skips it, and clears this. */
  Covered = 1073741824,
}

export const MOVING_BODY = NodeFlag.Dynamic | NodeFlag.Kinematic;
export const VERTEX_FLAGS = NodeFlag.Cloth | NodeFlag.MeshVertex | NodeFlag.Deferred;
export const INTERVAL_FLAGS = NodeFlag.Linked | NodeFlag.Frictional | NodeFlag.Promoted | NodeFlag.Touching | NodeFlag.Pushed | NodeFlag.Strayed;

@unmanaged
export class Node extends Place {
  radius: f32;
  flags: i32;
  /** Its motion bounds. xyz: its travel at its present velocity, to the end of the tick. w: the length of that, plus how far it may stray from it. */
  travel: v128;
  /** Its slot in the solver, once its batch is packed. Before that this holds `parent`, and then its island. */
  slot: i32;
  /** 0 for a fixed node. */
  inverseMass: f32;
  /** The square root of friction, so that a pair's geometric mean is a product. Only a particle has it. */
  sqrtFriction: f32;
  restitution: f32;

  /** While islands are joined, this overlays `slot`: the id of its parent in the union-find. */
  @inline
  get parent(): i32 {
    return this.slot;
  }

  set parent(id: i32) {
    this.slot = id;
  }

  /** For a body, this overlays `sqrtFriction`: the id of its Rigid. */
  @inline
  get rigid(): i32 {
    return reinterpret<i32>(this.sqrtFriction);
  }

  set rigid(id: i32) {
    this.sqrtFriction = reinterpret<f32>(id);
  }

  @inline
  has(flags: i32): bool {
    return (this.flags & flags) != 0;
  }

  /** Clears a flag, and returns whether it had it. */
  @inline
  takeFlag(flag: i32): bool {
    const flags = this.flags;
    this.flags = flags & ~flag;
    return (flags & flag) != 0;
  }

  /** Awake, and moved by the solver. */
  @inline
  get isActive(): bool {
    return (this.flags & (NodeFlag.Awake | NodeFlag.Fixed)) == NodeFlag.Awake;
  }

  @inline
  get isAsleep(): bool {
    return !this.has(NodeFlag.Awake | NodeFlag.Fixed | NodeFlag.Disabled);
  }
}

/** The cold data of a node. The bridge writes the fields down to `family`. */
@unmanaged
export class Traits {
  previousX: f64;
  previousY: f64;
  previousZ: f64;
  velocityX: f64;
  velocityY: f64;
  velocityZ: f64;
  gravityScale: f64;
  radius: f64;
  mass: f64;
  friction: f64;
  restitution: f64;
  layer: u32;
  mask: u32;
  group: i32;
  /** A particle's: see ./mixing.ts. */
  mixRules: i32;
  /** Parts of one assembly that do not collide with each other share a family other than 0. */
  family: i32;
  firstPair: i32;
  firstLink: i32;
  /** A body's Rigid. */
  rigid: i32;
  deformable: i32;
  input: i32;
  /** One of `nextToWake`, `cluster` and `vertex`. */
  temporary: i32;
  /** Seconds for which it has been slow. */
  sleepTime: f32;
  /** Its displacement in that time. */
  driftX: f32;
  driftY: f32;
  driftZ: f32;
  /** The substep multipliers (of the base substep count) that its contacts and its links have recently requested. */
  contactMultiplier: f32;
  linkMultiplier: f32;
  /** Its displacement in the last interval that it took part in. */
  pathX: f32;
  pathY: f32;
  pathZ: f32;
  /** Seconds from the end of that interval to the end of the tick. */
  timeLeft: f32;
  /** While it is slow: an acceleration that it has kept up, and the seconds for which it has. */
  accelerationX: f32;
  accelerationY: f32;
  accelerationZ: f32;
  accelerationTime: f32;

  @inline
  get path(): v128 {
    return f32x4(this.pathX, this.pathY, this.pathZ, 0);
  }

  @inline
  setPath(path: v128): void {
    this.pathX = f32x4.extract_lane(path, 0);
    this.pathY = f32x4.extract_lane(path, 1);
    this.pathZ = f32x4.extract_lane(path, 2);
  }

  /** While waking spreads from node to node: the next node to visit. */
  @inline
  get nextToWake(): i32 {
    return this.temporary as i32;
  }

  set nextToWake(value: i32) {
    this.temporary = value as i32;
  }

  /** From the routing of joints until the contacts are laid out: the address of its cluster, if it has links. */
  @inline
  get cluster(): usize {
    return this.temporary as usize;
  }

  set cluster(value: usize) {
    this.temporary = value as i32;
  }

  /** While its deformable is being cooked: its index in that deformable. */
  @inline
  get vertex(): i32 {
    return this.temporary as i32;
  }

  set vertex(value: i32) {
    this.temporary = value as i32;
  }

  /** Where its node was one tick ago. */
  @inline
  get previous(): Place {
    return changetype<Place>(this);
  }

  @inline
  get velocity(): v128 {
    return placeAt(changetype<usize>(this) + offsetof<Traits>('velocityX')).narrowed;
  }

  @inline
  setVelocity(v: v128): void {
    placeAt(changetype<usize>(this) + offsetof<Traits>('velocityX')).widen(v);
  }

  @inline
  rememberPosition(node: Node): void {
    v128.store(changetype<usize>(this), v128.load(changetype<usize>(node)));
    this.previousZ = node.z;
  }
}

// @inline
export function nodeAt(id: i32): Node {
  return recordAt<Node>(TableId.Nodes, id);
}

// @inline
export function traitsAt(id: i32): Traits {
  return recordAt<Traits>(TableId.Traits, id);
}
