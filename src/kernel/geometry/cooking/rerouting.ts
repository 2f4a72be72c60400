// Drives the search of ./geodesics.ts, and makes tethers of its routes. After an edit it replays the former routes in order of length. It seeks new ones
// only round the vertices that the edit touched, and onward from each route that comes out otherwise (as Ramalingam and Reps, "An Incremental Algorithm
// for a Generalization of the Shortest-Path Problem", 1996). The result is that of a whole search, bit for bit.
import { takeArray } from '../../memory/scratch';
import { NONE, strideOf } from '../../memory/tables';
import { NO_ROUTE, Route, Tethers } from '../../state/cooked';
import { Deformable } from '../../state/deformable';
import { pointAt } from '../../state/link';
import { nodeAt, NodeFlag } from '../../state/node';
import { clearRoute, extendRoute, Search, startRoutes, Visit } from './geodesics';
import { Mesh, nextCorner, NO_CORNER, NO_VERTEX, previousCorner, Tie, TIE_BYTES } from './mesh';
import { choosePins, isAbsent, kindOf, Pins } from './pins';
import { keyOf, startQueue } from './queue';
import { Side } from './sides';
import { spreadLoads } from './spreading';
import { extendCooked } from './storage';

/** Bytes of cooked data for each vertex: two routes, their places in the order, and a fingerprint. */
export function bytesOfRoutes(): usize {
  return 2 * strideOf<Route>() + 12;
}

/** `former` is a copy of the deformable's record from its last cooking, or has no routes. The cooked data must have room. */
export function findRoutes(mesh: Mesh, former: Deformable): void {
  const deformable = mesh.deformable;
  const search = changetype<Search>(takeArray<Search>(1));
  search.mesh = mesh;
  search.pins = choosePins(mesh);
  if (search.pins == Pins.None) return;
  deformable.routesAt = extendCooked(deformable, bytesOfRoutes() * deformable.vertices);
  search.routes = deformable.cooked + deformable.routesAt;
  search.sides = takeArray<Side>(4 * deformable.triangles);
  search.visits = takeArray<Visit>(deformable.vertices);
  search.queue = startQueue();
  const kept = former.routes > 0 ? min(former.vertices, deformable.vertices) : 0;
  memory.copy(search.routes, former.cooked + former.routesAt, 2 * kept * strideOf<Route>());
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const fingerprint = fingerprintOf(search, vertex);
    store<u32>(deformable.fingerprints + 4 * vertex, fingerprint);
    if (vertex < kept && fingerprint == load<u32>(former.fingerprints + 4 * vertex)) continue;
    seek(search, vertex);
    seekRound(search, vertex);
  }
  replay(search, former, kept);
  writeTethers(search);
  spreadLoads(search);
}

// @inline
function mix(hash: u32, value: u32): u32 {
  const product = (hash ^ value) * 0x9e3779b1;
  return product ^ (product >> 15);
}

/** It sums over links and triangles, so their order does not count. */
function fingerprintOf(search: Search, vertex: i32): u32 {
  const mesh = search.mesh;
  const node = mesh.deformable.nodeOf(vertex);
  let sum = mix(mix(mix(1, node), nodeAt(node).flags & (NodeFlag.Fixed | NodeFlag.Disabled)), search.pins);
  for (let at = mesh.fanOf(vertex).ties; at < mesh.fanOf(vertex + 1).ties; at += TIE_BYTES) {
    const tie = changetype<Tie>(at);
    const end = tie.far != NO_VERTEX ? tie.far : ~(4 * pointAt(tie.key ^ 1) + kindOf(mesh, vertex, tie));
    sum += mix(mix(mix(mix(2, tie.key), end), reinterpret<u32>(tie.length)), reinterpret<u32>(tie.compliance));
  }
  for (let corner = mesh.fanOf(vertex).first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
    sum += mix(mix(mix(3, mesh.vertexAt(nextCorner(corner))), mesh.vertexAt(previousCorner(corner))), corner & 3);
  }
  return sum;
}

/** Drops the routes of a vertex that are not final, and offers it all that it could have had so far. */
function seek(search: Search, vertex: i32): void {
  const mesh = search.mesh;
  const visit = search.visitOf(vertex);
  if (visit.isSought || visit.isClosed) return;
  visit.isSought = true;
  for (let rank = visit.settled as i32; rank < 2; rank++) clearRoute(search.routeAt(2 * vertex + rank));
  visit.isClosed = isAbsent(mesh, vertex);
  if (visit.isClosed) return;
  startRoutes(search, vertex);
  for (let corner = mesh.fanOf(vertex).first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
    drawFrom(search, nextCorner(corner), corner, previousCorner(corner));
    drawFrom(search, previousCorner(corner), corner, nextCorner(corner));
  }
}

function drawFrom(search: Search, corner: i32, target: i32, third: i32): void {
  const vertex = search.mesh.vertexAt(corner);
  search.visitOf(vertex).isBeside = true;
  for (let rank = 0; rank < (search.visitOf(vertex).settled as i32); rank++) extendRoute(search, 2 * vertex + rank, corner, target, third);
}

function seekRound(search: Search, vertex: i32): void {
  const mesh = search.mesh;
  for (let corner = mesh.fanOf(vertex).first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
    const next = mesh.vertexAt(nextCorner(corner));
    const previous = mesh.vertexAt(previousCorner(corner));
    if (!search.visitOf(next).isSought) seek(search, next);
    if (!search.visitOf(previous).isSought) seek(search, previous);
  }
}

/** Merges the former routes with the queue. The first `kept` vertices had routes. */
function replay(search: Search, former: Deformable, kept: i32): void {
  const queue = search.queue;
  for (let place = 0; place < former.routes || queue.count > 0;) {
    const index = place < former.routes ? former.routeInOrder(place) : NO_ROUTE;
    if (queue.count > 0 && (index == NO_ROUTE || queue.entryAt(1) <= keyOf(index >> 1, former.routeAt(index).length))) {
      takeFirst(search, former, kept);
      continue;
    }
    place++;
    if (index >= 2 * kept) continue;
    const visit = search.visitOf(index >> 1);
    if (!visit.isSought) settle(search, index);
    // It should have been found again by now.
    else if ((visit.settled as i32) <= (index & 1)) seekRound(search, index >> 1);
  }
}

function takeFirst(search: Search, former: Deformable, kept: i32): void {
  const key = search.queue.pop();
  const vertex = key as i32;
  const visit = search.visitOf(vertex);
  const index = 2 * vertex + (visit.settled & 1);
  const route = search.routeAt(index);
  if (visit.isClosed || route.pin == NONE || keyOf(vertex, route.length) != key) return;
  if (vertex < kept && !isAlike(route, former.routeAt(index))) seekRound(search, vertex);
  settle(search, index);
}

// @inline
function isAlike(a: Route, b: Route): bool {
  return a.pin == b.pin && a.length == b.length && a.compliance == b.compliance;
}

function settle(search: Search, index: i32): void {
  const mesh = search.mesh;
  const deformable = mesh.deformable;
  const visit = search.visitOf(index >> 1);
  const route = search.routeAt(index);
  // No other route passes through a pin.
  visit.isClosed = ++visit.settled == 2 || route.isOfPin;
  store<i32>(changetype<usize>(search.routeAt(2 * deformable.vertices)) + 4 * deformable.routes++, index);
  if (route.compliance > 0) deformable.isElastic = true;
  for (let corner = mesh.fanOf(index >> 1).first; visit.isBeside && corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
    extendRoute(search, index, corner, nextCorner(corner), previousCorner(corner));
    extendRoute(search, index, corner, previousCorner(corner), nextCorner(corner));
  }
}

function writeTethers(search: Search): void {
  const deformable = search.mesh.deformable;
  const quads = deformable.quads;
  for (let vertex = 0, quad = 0, lane = 0; vertex < deformable.vertices; vertex++) {
    for (let rank = 0; rank < 2; rank++) {
      const route = search.routeAt(2 * vertex + rank);
      const tether = changetype<usize>(deformable.tethersAt(rank * quads + quad)) + 4 * lane;
      if (rank >= (search.visitOf(vertex).settled as i32)) clearRoute(route);
      route.loadAt = tether + offsetof<Tethers>('load') - deformable.cooked;
      store<i32>(tether, route.isOfPin ? NONE : route.pin, offsetof<Tethers>('pins'));
      store<f32>(tether, route.length, offsetof<Tethers>('length'));
      store<f32>(tether, route.compliance, offsetof<Tethers>('compliance'));
    }
    if (++quad < quads) continue;
    quad = 0;
    lane++;
  }
}
