// Adding, changing and removing deformables. Before a deformable's links change, the bridge calls `uncookDeformable`. Before the next tick it calls
// `wakeDeformable` and `layOutDeformable`, writes the vertices and cells there, and calls `startDeformable`.
import { listCollider } from '../broadphase/colliders';
import { fitProxy } from '../broadphase/deformables';
import { forgetPairs } from '../broadphase/pairs';
import { findBends } from '../geometry/cooking/bends';
import { markEdges } from '../geometry/cooking/edges';
import { batchLinks, roomForBatches } from '../geometry/cooking/link-batches';
import { measureWidths, Mesh, readMesh } from '../geometry/cooking/mesh';
import { arrangeTriangles } from '../geometry/cooking/order';
import { bytesOfRoutes, findRoutes } from '../geometry/cooking/rerouting';
import { compactCooked, dropCooked, extendCooked, reserveCooked, startCooked } from '../geometry/cooking/storage';
import { packTets, stepForTets, volumeAtRest } from '../geometry/cooking/tets';
import { wake, wakeDeformable } from '../islands/wake';
import { least } from '../math/scalar';
import { acquireMember, exclude, include } from '../memory/bitset';
import { NONE, strideOf, table, TableId } from '../memory/tables';
import { routeLoads, wholeTension } from '../solver/cloth/loads';
import { compensationOf, resumeCompensating } from '../solver/links/compensation';
import { colliderAt, ShapeType } from '../state/collider';
import { Bend, Tethers } from '../state/cooked';
import { COOKED_UNIT, Deformable, deformableAt, DeformableFlag } from '../state/deformable';
import { farNode, firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag } from '../state/link';
import { nodeAt, NodeFlag, traitsAt, VERTEX_FLAGS } from '../state/node';
import { addBody, addCollider, removeBody } from './bodies';

/** A copy of the record of the deformable that is being cooked, from its last cooking. */
const FORMER = memory.data(offsetof<Deformable>(), 16);

export function addDeformable(): i32 {
  compactCooked();
  reserveCooked(1);
  const id = acquireMember(TableId.Deformables, TableId.AwakeDeformables);
  startCooked(id);
  return id;
}

/** Returns the address of 16 bytes for each vertex, and then of as many for each cell. */
export function layOutDeformable(id: i32, vertices: i32, cells: i32): usize {
  const deformable = deformableAt(id);
  const former = changetype<Deformable>(FORMER);
  compactCooked();
  memory.copy(FORMER, changetype<usize>(deformable), offsetof<Deformable>());
  former.routes = deformable.formerRoutes;
  if (!deformable.isCooked) former.routes = former.triangles = former.orderAt = 0;
  dropCooked(deformable);
  startCooked(id);
  deformable.vertices = vertices;
  deformable.cellsAt = 16 * vertices;
  deformable.quads = 0;
  extendCooked(deformable, 16 * (vertices + cells));
  return deformable.cooked;
}

/** Makes the vertices that were laid out its own, and cooks it. */
export function startDeformable(id: i32, triangles: i32, tets: i32): void {
  if (deformableAt(id).proxy == NONE) addProxy(id);
  for (let vertex = 0; vertex < deformableAt(id).vertices; vertex++) registerVertex(id, deformableAt(id).nodeOf(vertex));
  cookDeformable(id, triangles, tets);
  resumeCompensating(deformableAt(id));
  deformableAt(id).leastStep = stepForTets(deformableAt(id));
  fitProxy(deformableAt(id));
  wakeDeformable(id);
}

/** What this makes follows from the mesh, its vertices and their links alone, so stored worlds need not hold it. It wakes and moves nothing. */
export function cookDeformable(id: i32, triangles: i32, tets: i32): void {
  const deformable = deformableAt(id);
  const isRope = deformable.has(DeformableFlag.Rope);
  deformable.triangles = triangles;
  deformable.quads = max(1, (deformable.vertices + 3) >> 2);
  deformable.nodesAt = extendCooked(deformable, deformable.quads * (16 + 2 * strideOf<Tethers>()));
  deformable.mass = deformable.restVolume = 0;
  deformable.thinnest = Infinity;
  deformable.bends = deformable.linkBatches = deformable.routes = 0;
  deformable.isElastic = deformable.hasFreePins = deformable.hasCarriers = deformable.isBounded = false;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = deformable.nodeOf(vertex);
    if (node == NONE) continue;
    store<i32>(deformable.nodes + 4 * deformable.placeOf(vertex), node);
    deformable.mass += traitsAt(node).mass as f32;
    deformable.thinnest = least(deformable.thinnest, nodeAt(node).radius);
  }
  if (!isRope) arrangeTriangles(deformable, changetype<Deformable>(FORMER), triangles, tets);
  for (let triangle = 0; triangle < deformable.triangles; triangle++)
    deformable.restVolume += volumeAtRest(deformable, 0, deformable.cellAt(triangle).a, deformable.cellAt(triangle).b, deformable.cellAt(triangle).c);
  packTets(deformable, tets);
  const mesh = readMeshWithRoom(id);
  if (!isRope && tets == 0) findRoutes(mesh, changetype<Deformable>(FORMER));
  if (deformable.bendCompliance < Infinity) findBends(mesh);
  markEdges(mesh, changetype<Deformable>(FORMER));
  if (deformable.tearForce < Infinity) measureWidths(mesh);
  if (!isRope) batchLinks(mesh);
  deformable.formerRoutes = deformable.routes;
  deformable.isCooked = true;
}

/** Makes room for the rest of its cooked data first, since a table that grew would overwrite the Mesh. */
function readMeshWithRoom(id: i32): Mesh {
  const mesh = readMesh(id);
  const deformable = mesh.deformable;
  const bends = deformable.bendCompliance < Infinity ? max(2 * mesh.links, 3 * deformable.triangles) : 0;
  const others = deformable.has(DeformableFlag.Rope) ? 0 : bytesOfRoutes() * deformable.vertices + roomForBatches(mesh);
  return reserveCooked(bends * strideOf<Bend>() + others + 3 * COOKED_UNIT) ? readMesh(id) : mesh;
}

function registerVertex(id: i32, node: i32): void {
  if (node == NONE) return;
  const deformable = deformableAt(id);
  traitsAt(node).deformable = id;
  const collisionFlags = deformable.has(DeformableFlag.Solid) ? NodeFlag.MeshVertex | NodeFlag.Deferred : traitsAt(node).family != 0 ? NodeFlag.Deferred : 0;
  setRole(node, (deformable.has(DeformableFlag.Rope) ? 0 : NodeFlag.Cloth) | collisionFlags);
}

function setRole(id: i32, flags: i32): void {
  const changed = (nodeAt(id).flags ^ flags) & VERTEX_FLAGS;
  if (changed == 0) return;
  nodeAt(id).flags = (nodeAt(id).flags ^ changed) | NodeFlag.Rewired;
  forgetPairs(id);
  // A pin finds its pairs again only if it is woken.
  wake(id);
}

export function removeDeformable(id: i32): void {
  uncookDeformable(id);
  wakeDeformable(id);
  const deformable = deformableAt(id);
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = deformable.nodeOf(vertex);
    if (traitsAt(node).deformable != id) continue;
    traitsAt(node).deformable = NONE;
    setRole(node, 0);
  }
  if (deformable.proxy != NONE) removeBody(deformable.proxy);
  dropCooked(deformable);
  exclude(TableId.AwakeDeformables, id);
  table(TableId.Deformables).release(id);
}

/** Hands its links back to the general solver, each with the tension that it now reads. */
export function uncookDeformable(id: i32): void {
  const deformable = deformableAt(id);
  routeLoads(deformable);
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    if (traitsAt(deformable.nodeOf(vertex)).deformable != id) continue;
    for (let key = firstKey(TableId.Links, deformable.nodeOf(vertex)); key != NONE; key = nextKey(TableId.Links, key)) {
      const link = linkAt(key >> 1);
      if (!link.has(LinkFlag.Batched) && link.tetherTension == 0 && traitsAt(farNode(TableId.Links, key)).deformable == id) continue;
      link.tension = wholeTension(key >> 1);
      link.tetherTension = 0;
      if (!link.has(LinkFlag.Batched)) continue;
      link.compensation = compensationOf(deformable, link);
      link.flags &= ~LinkFlag.Batched;
      include(TableId.AwakeLinks, key >> 1);
    }
  }
  deformable.linkBatches = 0;
  deformable.routes = 0;
  // The edit may remove its leader, and must keep it from falling asleep at once.
  traitsAt(deformable.leader).sleepTime = deformable.slowTime = 0;
  deformable.leader = NONE;
}

function addProxy(deformable: i32): void {
  const body = addBody(0, 0, 0);
  const id = addCollider(body);
  const collider = colliderAt(id);
  nodeAt(body).flags |= NodeFlag.Kinematic | NodeFlag.Proxy;
  traitsAt(body).deformable = deformable;
  deformableAt(deformable).proxy = body;
  collider.type = ShapeType.Proxy;
  collider.layer = collider.mask = u32.MAX_VALUE;
  collider.ux = collider.vy = collider.wz = 1;
  collider.narrow();
  listCollider(id);
}
