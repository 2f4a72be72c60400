// Brings the manifolds of the pairs with a mesh up to date. It adds and removes Extra pairs, so it runs on one thread, before the walk over all pairs.
import { addExtra, removeExtra } from '../../broadphase/pair-list';
import { boundOf, deviationOf } from '../../geometry/bounds';
import { cross } from '../../math/rotation';
import { least } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, scale, sub, withoutW, withW, wOf, zero } from '../../math/vector';
import { memberAfter } from '../../memory/bitset';
import { releaseScratch } from '../../memory/scratch';
import { endOfTables, NONE, table, TableId } from '../../memory/tables';
import { Collider, colliderAt } from '../../state/collider';
import { dropManifold, manifoldAt, MOST_POINTS } from '../../state/manifold';
import { MOVING_BODY, nodeAt, NodeFlag } from '../../state/node';
import { firstShapeOf, Pair, pairAt, PairKind } from '../../state/pair';
import { rigidOfNode } from '../../state/rigid';
import { settings } from '../../state/settings';
import { passesOneWay } from '../one-way';
import { adopt, keepPoints, leadOf, SAME_SIDE } from '../points';
import { allowReuse, reuse } from '../reuse';
import { collideConvexWithMesh } from './convex';
import { beginEncounter, encounter, firstHolder, holderAfter, lastNormalOf } from './encounter';
import { Patch, patchAt, patchCount } from './patches';
import { collideMeshWithMesh, collidePlaneWithMesh } from './two-meshes';

export function updateMeshPairs(): void {
  for (let id = memberAfter(TableId.AwakePairs, NONE); id != NONE; id = memberAfter(TableId.AwakePairs, id)) {
    const pair = pairAt(id);
    if (pair.kind != PairKind.Mesh || pair.meshInterval == settings().interval) continue;
    if ((nodeAt(pair.a).flags | nodeAt(pair.b).flags) & NodeFlag.Awake) updateMeshPair(id);
  }
}

/** Returns the least separation of its manifolds. It uses the scratch stack, and may grow the tables of pairs and manifolds. */
export function updateMeshPair(id: i32): f32 {
  const pair = pairAt(id);
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  const travel = withoutW(sub(a.travel, b.travel));
  const sweep = rigidOfNode(a).sweep + rigidOfNode(b).sweep;
  const reach = wOf(a.travel) + wOf(b.travel) + sweep;
  const isNew = pair.meshInterval == 0;
  pair.setMeshInterval(settings().interval);
  if (reuseAll(pair, lengthOf(travel) + sweep, reach)) return 0;
  const first = firstShapeOf(pair);
  const second = colliderAt(pair.collider);
  // Of two meshes, a height field or else the larger stands still.
  const isFirstStill = first.isMesh && (!second.isMesh || first.type > second.type || (first.type == second.type && first.outerRadius > second.outerRadius));
  const deviation = deviationOf(a, second) + deviationOf(b, first);
  releaseScratch(endOfTables());
  const shape = isFirstStill ? second : first;
  const mesh = isFirstStill ? first : second;
  const meeting = beginEncounter(shape, mesh, a, sub(isFirstStill ? f32x4.neg(travel) : travel, turnUnder(shape, mesh)), deviation);
  meeting.pair = pair;
  meeting.isNew = isNew;
  meeting.sign = isFirstStill ? -1 : 1;
  if (meeting.shape.isFlat) collidePlaneWithMesh();
  else if (meeting.shape.isMesh) collideMeshWithMesh();
  else collideConvexWithMesh();
  // Two meshes have no core that a contact guards, so motion clamping does that.
  if (shape.isMesh && nodeAt(shape.body).isActive && lengthOf(meeting.travel) > meeting.size) nodeAt(shape.body).flags |= NodeFlag.Strayed;
  if (settings().hasOneWay) skipPassingPatches(pair);
  return patchCount() == 0 && pair.manifold == NONE && pair.nextExtra == NONE ? Infinity : handOn(id, reach);
}

/** Marks the patches that a one-way shape lets through as taken, so that none gets a manifold. */
function skipPassingPatches(pair: Pair): void {
  for (let i = 0; i < patchCount(); i++) {
    const collision = patchAt(i).collision;
    let wasContact = false;
    for (let holder = firstHolder(); holder != null; holder = holderAfter(holder!))
      if (dot(lastNormalOf(holder), collision.normal) > SAME_SIDE) wasContact = true;
    patchAt(i).isTaken = passesOneWay(pair, scale(collision.normal, encounter().sign), collision.separation, wasContact);
  }
}

/** How far the turning of a mesh takes the part of it that is at a smaller shape. */
function turnUnder(shape: Collider, mesh: Collider): v128 {
  const node = nodeAt(mesh.body);
  if (!node.has(MOVING_BODY) || boundOf(shape) > mesh.outerRadius) return zero();
  return cross(scale(rigidOfNode(node).angularVelocity, settings().timeLeft as f32), node.to(shape));
}

function reuseAll(pair: Pair, travel: f32, reach: f32): bool {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  let isAny = false;
  for (let holder: Pair | null = pair; holder != null; holder = holderAfter(holder!)) {
    if (holder.manifold == NONE) continue;
    const manifold = manifoldAt(holder.manifold);
    if (!reuse(manifold, rigidOfNode(a), rigidOfNode(b), b.to(a), travel, reach)) return false;
    manifold.interval = settings().interval;
    isAny = true;
  }
  return isAny;
}

/** Gives each patch to the manifold with the nearest normal, which keeps its forces, or to a new one. Returns their least separation. */
function handOn(id: i32, reach: f32): f32 {
  const meeting = encounter();
  let takers = 0;
  for (let round = 0; round < patchCount(); round++) takers = matchNearest(takers, reach);
  let separation: f32 = Infinity;
  // What took nothing goes.
  if (!(takers & 1)) dropManifold(pairAt(id));
  for (let before = id, place = 1; pairAt(before).nextExtra != NONE; place++) {
    const extra = pairAt(before).nextExtra;
    if ((takers >> place) & 1) before = extra;
    else removeExtra(pairAt(before));
  }
  for (let i = 0; i < patchCount(); i++) {
    const patch = patchAt(i);
    separation = least(separation, patch.collision.separation);
    if (patch.isTaken) continue;
    const holder = pairAt(id).manifold == NONE ? id : addExtra(id);
    const manifold = table(TableId.Manifolds).acquire();
    pairAt(holder).setManifold(manifold);
    fill(pairAt(holder), patch, meeting.sign, reach);
  }
  return separation;
}

/** Fills the manifold whose normal is nearest to that of a free patch. `takers` has a bit for each place in the chain of pairs that has one already. */
function matchNearest(takers: i32, reach: f32): i32 {
  let best: f32 = -Infinity;
  let bestPair = firstHolder();
  let bestPatch = -1;
  let bestPlace = 0;
  for (let pair = firstHolder(), place = 0; pair != null; pair = holderAfter(pair!), place++) {
    if (pair.manifold == NONE || (takers >> place) & 1) continue;
    for (let i = 0; i < patchCount(); i++) {
      const cosine = dot(lastNormalOf(pair), patchAt(i).collision.normal);
      if (patchAt(i).isTaken || cosine <= best) continue;
      best = cosine;
      bestPair = pair;
      bestPatch = i;
      bestPlace = place;
    }
  }
  if (bestPatch < 0) return takers;
  fill(bestPair!, patchAt(bestPatch), encounter().sign, reach);
  return takers | (1 << bestPlace);
}

function fill(pair: Pair, patch: Patch, sign: f32, reach: f32): void {
  const manifold = manifoldAt(pair.manifold);
  const collision = patch.collision;
  patch.isTaken = true;
  if (collision.count > MOST_POINTS) collision.lead = leadOf(manifold);
  keepPoints(collision, Infinity, encounter().size);
  collision.hasFeatures = false;
  // A manifold's points go with its first body.
  for (let i = 0; sign < 0 && i < collision.count; i++) collision.setPoint(i, add(collision.pointAt(i), patch.offset));
  collision.normal = scale(collision.normal, sign);
  adopt(manifold, collision, firstShapeOf(pair), colliderAt(pair.collider), encounter().size);
  manifold.time = patch.time;
  manifold.fromB = withW(addScaled(nodeAt(pair.b).to(nodeAt(pair.a)), patch.offset, sign), manifold.depth);
  manifold.interval = settings().interval;
  allowReuse(manifold, colliderAt(pair.ownCollider), colliderAt(pair.collider), reach);
}
