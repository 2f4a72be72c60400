// What one tick works on. It lives on the scratch stack.
import { itemAt } from '../state/memory';
import { Node } from '../state/node';

/** Awake particles and bodies that contacts and links join. They share a substep count and fall asleep together. */
@unmanaged
export class Island {
  /** What it costs, in particles. */
  size: i32;
  /** Every NodeFlag of its members. */
  flags: i32;
  contactPace: f32;
  linkPace: f32;
  /** How many of its bodies bore a load on a point or an edge in the last tick. The solver counts them. */
  propped: i32;
  batch: u8;
  isRestless: bool;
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

@unmanaged
export class LiveLink {
  link: i32;
  /** Its ends. Copies of the link's fields save most passes from touching its record. */
  a: Node;
  b: Node;
  /** A LinkKind. */
  kind: u8;
  batch: u8;
  colour: u8;
  isDirect: bool;
}

@unmanaged
export class Work {
  contacts: usize;
  contactCount: i32;
  /** While threads find them: where those of each chunk of pairs end. */
  chunkEnds: usize;
  links: usize;
  linkCount: i32;
  /** The first of the awake pairs with a skin in them, and of the Dents that no batch has taken. */
  firstSkinPair: i32;
  dents: usize;
  /** The awake nodes that the solver moves. */
  members: usize;
  memberCount: i32;
  /** The ids of the awake nodes that are fixed. */
  pins: usize;
  pinCount: i32;
  /** One bit for each batch that has an island. */
  batches: u32;
  /** And for each that has a link or a contact for the direct solver. */
  directBatches: u32;
  /** Some dynamic body is awake, or some contact has a manifold. */
  hasBodies: bool;
  /** How many pairs found no room for one. */
  missingManifolds: i32;
  /** Some manifold has overlap that no load has caused. */
  hasOverlap: bool;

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
