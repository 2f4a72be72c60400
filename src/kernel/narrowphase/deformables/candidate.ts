// The candidate: the triangle contact that is being tested, and whether it can come to touch in this interval.
import { extentOf } from '../../geometry/bounds';
import { highOf, lowOf, searchTriangleTree, TriangleTree } from '../../geometry/triangle-tree';
import { most } from '../../math/scalar';
import { add, dot, sub, wOf, zero } from '../../math/vector';
import { Collider } from '../../state/collider';
import { nodeAt } from '../../state/node';
import { Pair } from '../../state/pair';
import { TriangleContact, TriangleContactKind } from '../../state/triangle-contact';
import { Work } from '../../state/work';
import { measureTriangleContact } from './measure';

/** A triangle contact that is being tested, and the pair that it belongs to. */
@unmanaged
export class Candidate extends TriangleContact {
  /** The path of the first thing, as `TriangleTree.pathFor` gives it. */
  path: v128;
  /** The vertices of ends 1, 2 and 3. */
  corners: v128;
  leastThickness: f32;
  /** See `isAmongPins`. It is NaN until the pair needs it. */
  pinBias: f32;
  work: Work;
  /** Called for each candidate that is in reach. Returns whether it has listed a copy. */
  admit: () => bool;
  /** None for a deformable against itself. */
  pair: Pair | null;

  @inline
  corner(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + 4 * index, offsetof<Candidate>('corners'));
  }
}

/** The most contacts for one vertex or edge. Only a mesh that is crushed or flung is near so many triangles. */
export const MOST_CONTACTS = 64;

export const CANDIDATE = memory.data(offsetof<Candidate>(), 16);

// @inline
export function candidate(): Candidate {
  return changetype<Candidate>(CANDIDATE);
}

/** Finds the triangles that the bounds of a collider at `centre` meet along the candidate's path, and returns their number. */
export function searchAlongPath(tree: TriangleTree, collider: Collider, centre: v128): i32 {
  const path = candidate().path;
  const extent = extentOf(collider);
  return searchTriangleTree(tree, sub(lowOf(centre, path), extent), add(highOf(centre, path), extent));
}

/** Measures the candidate, and returns whether it can touch in this interval. A third thing may stop either side, so each side's whole travel counts. */
export function isInReach(tree: TriangleTree): bool {
  const contact = candidate();
  contact.plane = zero();
  measureTriangleContact(contact, contact.first, contact.second, contact.third, zero());
  const shared = dot(contact.plane, tree.frame);
  let closing: f32 = 0;
  for (let end: usize = 1; end < (contact.kind == TriangleContactKind.Triangle ? 4 : 3); end++)
    closing = most(closing, dot(contact.plane, nodeAt(contact.node(end)).travel) - shared);
  let firstClosing = most(-dot(contact.plane, contact.path), 0);
  if (contact.kind == TriangleContactKind.Crossing) firstClosing = most(firstClosing, shared - dot(contact.plane, nodeAt(contact.node(3)).travel));
  return wOf(contact.plane) < closing + firstClosing + wOf(contact.path) + wOf(tree.pathFor(nodeAt(contact.base), 0));
}
