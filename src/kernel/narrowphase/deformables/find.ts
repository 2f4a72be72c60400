// Finds an interval's triangle and edge contacts: for each pair with a deformable proxy, and for each rope that collides with itself.
import { supportOf } from '../../geometry/convex/table';
import { buildTriangleTree, TriangleTree } from '../../geometry/triangle-tree';
import { unitAxis } from '../../math/rotation';
import { least } from '../../math/scalar';
import { lengthOf, mul, scale, withW, wOf, zero } from '../../math/vector';
import { memberAfter } from '../../memory/bitset';
import { NONE, TableId } from '../../memory/tables';
import { Collider, colliderAt, isGeneral, ShapeType } from '../../state/collider';
import { Deformable, deformableAt, DeformableFlag } from '../../state/deformable';
import { Hull } from '../../state/hull';
import { manifoldAt } from '../../state/manifold';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Pair, pairAt, sensorCodeOf } from '../../state/pair';
import { rigidOf } from '../../state/rigid';
import { Work } from '../../state/work';
import { candidate } from './candidate';
import { meetMesh } from './meshes';
import { meetCorner, meetCurve, meetPoint, meetVertices } from './points';
import { meetEdges, meetSides } from './segments';

/** As a share of its travel: how far to the side of a particle or body that hits a deformable a triangle may be, and still be pulled against it. */
const FUNNEL: f32 = 0.25;
/** Against a body that has corners or is fixed, cloth's triangles count with this share of their thickness, so that its vertices touch first. */
const CLOTH_SHARE: f32 = 0.5;

const TREES = memory.data(4, 4);

/** Returns whether a pair is dealt with, and needs no triangle contacts. */
type Claim = (deformable: Deformable, pair: Pair, wasContact: bool) => bool;

export function findTriangleContacts(work: Work, admit: () => bool, claim: Claim): void {
  const contact = candidate();
  contact.work = work;
  contact.admit = admit;
  for (let id = work.firstProxyPair; id != NONE; id = pairAt(id).nextWithProxy) meetPair((contact.pair = pairAt(id)), claim);
  contact.pair = null;
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    const deformable = deformableAt(id);
    if (deformable.has(DeformableFlag.Rope) && hasTriangles(deformable) && traitsAt(deformable.nodeOf(deformable.cellAt(0).a)).family == 0)
      meetDeformables(deformable, deformable);
  }
  for (let tree = load<TriangleTree | null>(TREES); tree != null; tree = tree!.next) tree.deformable.triangleTree = 0;
  store<usize>(TREES, 0);
}

// @inline
function hasTriangles(deformable: Deformable): bool {
  return deformable.triangles > 0 && deformable.has(DeformableFlag.Solid);
}

function treeOf(deformable: Deformable): TriangleTree {
  if (deformable.triangleTree == 0) {
    deformable.triangleTree = changetype<usize>(buildTriangleTree(deformable));
    changetype<TriangleTree>(deformable.triangleTree).next = load<TriangleTree | null>(TREES);
    store<usize>(TREES, deformable.triangleTree);
  }
  return changetype<TriangleTree>(deformable.triangleTree);
}

function meetPair(pair: Pair, claim: Claim): void {
  const isFirstProxy = nodeAt(pair.a).has(NodeFlag.Proxy);
  const deformable = deformableAt(traitsAt(isFirstProxy ? pair.a : pair.b).deformable);
  const other = isFirstProxy ? pair.b : pair.a;
  const wasContact = pair.isContact;
  pair.isContact = false;
  candidate().leastThickness = 0;
  candidate().pinBias = NaN;
  if (pair.manifold != NONE) {
    const manifold = manifoldAt(pair.manifold);
    manifold.force = manifold.torque = manifold.normalForces = zero();
    manifold.separation = Infinity;
  }
  if (claim(deformable, pair, wasContact) || !hasTriangles(deformable) || sensorCodeOf(pair) != 0) return;
  if (nodeAt(other).has(NodeFlag.Proxy)) meetDeformables(deformable, deformableAt(traitsAt(other).deformable));
  else if (nodeAt(other).has(NodeFlag.Particle)) meetParticle(deformable, other);
  else meetCollider(deformable, colliderAt(isFirstProxy ? pair.collider : pair.ownCollider));
}

function meetDeformables(first: Deformable, second: Deformable): void {
  if (!hasTriangles(second)) return;
  const a = treeOf(first);
  const b = treeOf(second);
  candidate().leastThickness = least(first.padding, second.padding) * 2;
  if (!(first.flags & second.flags & DeformableFlag.Rope)) {
    meetVertices(a, b);
    meetVertices(b, a);
    meetEdges(b, a);
  }
  meetEdges(a, b);
}

function pathOfLone(tree: TriangleTree, id: i32): v128 {
  const path = tree.pathFor(nodeAt(id), 0);
  return withW(path, wOf(path) + FUNNEL * lengthOf(path) + rigidOf(id).sweep);
}

function meetParticle(deformable: Deformable, id: i32): void {
  const contact = candidate();
  const tree = treeOf(deformable);
  contact.rigid = null;
  contact.centre = zero();
  contact.path = pathOfLone(tree, id);
  meetPoint(tree, id, withW(tree.origin.to(nodeAt(id)), nodeAt(id).radius), 1);
}

function meetCollider(deformable: Deformable, collider: Collider): void {
  const contact = candidate();
  const body = nodeAt(collider.body);
  const radius = wOf(collider.solidHalf);
  const isRope = deformable.has(DeformableFlag.Rope);
  // A shape that is round enough cannot dip between three vertices as far as their triangle.
  const isBlunt = (radius + deformable.thinnest * 0.75) * deformable.thinnest * 3 > deformable.longest * deformable.longest;
  if (collider.type == ShapeType.Plane || (!isRope && isBlunt && radius > 0 && !body.has(MOVING_BODY))) return;
  const tree = treeOf(deformable);
  const share: f32 = isRope || (radius > 0 && body.has(MOVING_BODY)) ? 1 : CLOTH_SHARE;
  contact.rigid = rigidOf(collider.body);
  contact.collider = collider;
  contact.path = pathOfLone(tree, collider.body);
  if (collider.isMesh) {
    meetMesh(tree, collider, share);
    return;
  }
  if (isRope || collider.type != ShapeType.Sphere) meetSides(tree, collider, share);
  if (!isRope) meetCorners(tree, collider, share);
}

/** The corners of a collider's core against the triangles. A general shape gives its points that lie furthest toward the corners and faces of its box. */
function meetCorners(tree: TriangleTree, collider: Collider, share: f32): void {
  const half = collider.solidHalf;
  if (collider.type == ShapeType.Hull) {
    const hull = changetype<Hull>(collider.geometry);
    for (let vertex = 0; vertex < hull.vertexCount; vertex++) meetCorner(tree, collider, collider.solidAxes.times(hull.vertexAt(vertex)), share);
    return;
  }
  if (isGeneral(collider.type)) meetCurve(tree, collider, share);
  for (let corner = 0; corner < (isGeneral(collider.type) ? 14 : 8); corner++) {
    if (corner < 8 && corner & i32x4.bitmask(f32x4.eq(half, zero()))) continue;
    const toward = corner < 8 ? f32x4(corner & 1 ? -1 : 1, corner & 2 ? -1 : 1, corner & 4 ? -1 : 1, 0) : scale(unitAxis(corner % 3), corner < 11 ? 1 : -1);
    meetCorner(tree, collider, collider.solidAxes.times(isGeneral(collider.type) ? supportOf(collider.type, collider.form, toward) : mul(half, toward)), share);
  }
}
