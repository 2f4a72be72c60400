// The way over a surface from each vertex to its two nearest pins, by Dijkstra's method. Where the distances to two
// corners of a triangle are known, the pin is unfolded into its plane and the third is measured in a straight line
// (Novotni and Klein, "Computing Geodesic Distances on Triangular Meshes", 2002). That is exact on a flat sheet.
import { most } from '../math/scalar';
import { farNode, firstKey, nextKey } from '../state/edge';
import { linkAt, pointAt } from '../state/link';
import { itemAt, NONE, TableId, takeArray } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Route, Tethers } from '../state/plan';
import { Mesh, nextCorner, NO_CORNER, NO_VERTEX, previousCorner } from './mesh';
import { Queue, startQueue } from './queue';
import { findSides, mayTether, Side } from './sides';

/** A free thing that is this many times as heavy as a sheet hardly gives way to it, and can stand for a pin. */
const CARRIER_RATIO: f32 = 4;

/** The mark of a vertex is the number of its routes that are final. */
@unmanaged
class Search {
  mesh: Mesh;
  sides: usize;
  queue: Queue;

  /** `rank` is 0 for the nearer pin and 1 for the further. */
  routeOf(vertex: i32, rank: i32): Route {
    const sheet = this.mesh.sheet;
    return changetype<Route>(changetype<usize>(sheet.tethersAt(rank * sheet.quads)) + this.mesh.fanOf(vertex).lane);
  }

  /** The rank of a vertex's route to a pin, or 2. */
  @inline
  rankOf(vertex: i32, pin: i32): i32 {
    return this.routeOf(vertex, 0).pin == pin ? 0 : this.routeOf(vertex, 1).pin == pin ? 1 : 2;
  }

  /** Takes a route if it beats the one to the same pin or, failing that, the further of the two. */
  offer(vertex: i32, pin: i32, length: f32, give: f32, link: i32, parent: usize): void {
    const settled = this.mesh.fanOf(vertex).mark;
    const rank = min(this.rankOf(vertex, pin), 1);
    let route = this.routeOf(vertex, rank);
    if (rank < settled || !(length < (route.pin == NONE ? Infinity : route.length))) return;
    const nearer = this.routeOf(vertex, 0);
    if (rank == 1 && settled == 0 && (nearer.pin == NONE || length < nearer.length)) {
      write(route, nearer.pin, nearer.length, nearer.give, nearer.link, nearer.parent);
      route = nearer;
    }
    write(route, pin, length, give, link, parent);
    this.queue.push(vertex, length);
  }
}

function write(route: Route, pin: i32, length: f32, give: f32, link: i32, parent: usize): void {
  const at = changetype<usize>(route);
  store<i32>(at, pin);
  store<f32>(at, length, offsetof<Tethers>('length'));
  store<f32>(at, give, offsetof<Tethers>('give'));
  store<i32>(at, link, offsetof<Tethers>('links'));
  store<usize>(at, parent, offsetof<Tethers>('parents'));
}

export function findRoutes(mesh: Mesh): void {
  const sheet = mesh.sheet;
  const search = changetype<Search>(takeArray<Search>(1));
  search.mesh = mesh;
  search.sides = findSides(mesh);
  search.queue = startQueue();
  startRoutes(search, false);
  if (search.queue.count == 0) startRoutes(search, true);
  while (search.queue.count > 0) {
    const entry = search.queue.pop();
    const vertex = entry as i32;
    const fan = mesh.fanOf(vertex);
    const route = search.routeOf(vertex, fan.mark & 1);
    if (fan.mark == 2 || route.pin == NONE || reinterpret<u32>(route.length) != ((entry >> 32) as u32)) continue;
    // No other route passes through a pin.
    fan.mark = route.pin == sheet.nodeOf(vertex) ? 2 : fan.mark + 1;
    store<usize>(changetype<usize>(route), sheet.lastRoute, offsetof<Tethers>('earlier'));
    sheet.lastRoute = changetype<usize>(route) - sheet.plan;
    if (route.give > 0) sheet.isElastic = true;
    for (let corner = fan.first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
      reach(search, route, corner, nextCorner(corner), previousCorner(corner));
      reach(search, route, corner, previousCorner(corner), nextCorner(corner));
    }
  }
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    if (search.routeOf(vertex, 0).pin != sheet.nodeOf(vertex)) continue;
    store<i32>(changetype<usize>(search.routeOf(vertex, 0)), NONE);
    store<i32>(changetype<usize>(search.routeOf(vertex, 1)), NONE);
  }
}

/** Pins are fixed vertices and the fixed ends of links. If `isCarried`, they are vertices that heavy things hold. */
function startRoutes(search: Search, isCarried: bool): void {
  const mesh = search.mesh;
  const sheet = mesh.sheet;
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    const node = sheet.nodeOf(vertex);
    if (node == NONE || nodeAt(node).has(NodeFlag.Disabled)) mesh.fanOf(vertex).mark = 2;
    if (nodeAt(node).has(NodeFlag.Fixed)) search.offer(vertex, node, 0, 0, NONE, 0);
    for (let key = firstKey(TableId.Links, node); key != NONE; key = nextKey(TableId.Links, key)) {
      const link = linkAt(key >> 1);
      const far = farNode(TableId.Links, key);
      if (!mayTether(link) || mesh.across(key) != NO_VERTEX || nodeAt(far).has(NodeFlag.Disabled) || nodeAt(node).has(NodeFlag.Fixed)) continue;
      if (nodeAt(far).has(NodeFlag.Fixed)) {
        search.offer(vertex, pointAt(key ^ 1), link.restLength as f32, link.compliance as f32, key >> 1, 0);
      } else if (isCarried && link.restLength + link.compliance == 0 && traitsAt(far).sheet == NONE && traitsAt(far).mass >= CARRIER_RATIO * sheet.mass) {
        search.offer(vertex, node, 0, 0, NONE, 0);
        sheet.hasFreePins = true;
      }
    }
  }
}

/** Extends a route from one corner of a triangle to `target`, along their side or across the triangle. */
function reach(search: Search, route: Route, corner: i32, target: i32, third: i32): void {
  const mesh = search.mesh;
  if (mesh.fanOf(mesh.vertexAt(target)).mark == 2) return;
  const beside = mesh.vertexAt(third);
  const rank = search.rankOf(beside, route.pin);
  const side = itemAt<Side>(search.sides, third);
  let length = route.length + side.length;
  let give = route.give + side.compliance;
  let link = side.link;
  let parent = route;
  if (rank < mesh.fanOf(beside).mark) {
    const other = search.routeOf(beside, rank);
    const otherSide = itemAt<Side>(search.sides, corner);
    const across = unfold(route.length, other.length, itemAt<Side>(search.sides, target).length, side.length, otherSide.length) as f32;
    if (across < length) {
      // Its load takes the link that lies nearer to the straight line.
      if (link == NONE || (otherSide.link != NONE && other.length + otherSide.length < length)) {
        link = otherSide.link;
        parent = other;
      }
      length = across;
      give = most(give, other.give + otherSide.compliance);
    }
  }
  search.offer(mesh.vertexAt(target), route.pin, length, give, link, changetype<usize>(parent) - mesh.sheet.plan);
}

/**
 * The distance from the pin to corner C of a triangle ABC, given its distances to A and B, and the sides.
 * Infinity unless the straight line crosses AB.
 */
function unfold(toA: f64, toB: f64, ab: f64, ac: f64, bc: f64): f64 {
  // A is the origin and B is on the x axis. C lies above it and the pin below.
  const pinX = (toA * toA - toB * toB + ab * ab) / (2 * ab);
  const cornerX = (ac * ac - bc * bc + ab * ab) / (2 * ab);
  const below = sqrt(toA * toA - pinX * pinX);
  const above = sqrt(ac * ac - cornerX * cornerX);
  const crossing = pinX + ((cornerX - pinX) * below) / (above + below);
  return crossing >= 0 && crossing <= ab ? sqrt((cornerX - pinX) * (cornerX - pinX) + (above + below) * (above + below)) : Infinity;
}
