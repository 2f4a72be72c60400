// Finds the geodesic route over a surface from each vertex to its two nearest pins, for the tethers, by Dijkstra's method. Where the distances to two
// corners of a triangle are known, the pin is unfolded into its plane and the third is measured in a straight line (Novotni and Klein, "Computing
// Geodesic Distances on Triangular Meshes", 2002). That is exact on a flat deformable.
//
// A route is longer than those that it extends, and ties are broken by ids. So the result does not depend on the order of the offers, which lets
// ./rerouting.ts search only where an edit has changed something.
import { most } from '../../math/scalar';
import { itemAt, NONE } from '../../memory/tables';
import { NO_ROUTE, Route } from '../../state/cooked';
import { pointAt } from '../../state/link';
import { nodeAt, NodeFlag } from '../../state/node';
import { Mesh, Tie, TIE_BYTES } from './mesh';
import { kindOf, Pins } from './pins';
import { keyOf, Queue } from './queue';
import { Side, sideOf } from './sides';

/** What the search knows of a vertex. */
@unmanaged
export class Visit {
  /** How many of its routes are final. */
  settled: u8;
  /** It takes no more routes. */
  isClosed: bool;
  /** Its routes are being searched for. The others keep those that they had. */
  isSought: bool;
  /** A neighbour is sought. */
  isBeside: bool;
}

@unmanaged
export class Search {
  mesh: Mesh;
  pins: Pins;
  sides: usize;
  visits: usize;
  /** The address of the deformable's Routes. */
  routes: usize;
  queue: Queue;

  @inline
  visitOf(vertex: i32): Visit {
    return itemAt<Visit>(this.visits, vertex);
  }

  @inline
  routeAt(index: i32): Route {
    return itemAt<Route>(this.routes, index);
  }

  /** The rank of a vertex's route to a pin, or 2. */
  @inline
  rankOf(vertex: i32, pin: i32): i32 {
    return this.routeAt(2 * vertex).pin == pin ? 0 : this.routeAt(2 * vertex + 1).pin == pin ? 1 : 2;
  }

  /** Takes a route if it beats the one to the same pin or, failing that, the further of the two. */
  offer(vertex: i32, pin: i32, length: f32, compliance: f32, link: i32, parent: i32): void {
    const settled = this.visitOf(vertex).settled as i32;
    const rank = min(this.rankOf(vertex, pin), 1);
    let route = this.routeAt(2 * vertex + rank);
    if (rank < settled || !(length < Infinity) || !beats(route, pin, length, compliance, link, parent)) return;
    const nearer = this.routeAt(2 * vertex);
    if (rank == 1 && settled == 0 && beats(nearer, pin, length, compliance, link, parent)) {
      write(route, nearer.pin, nearer.length, nearer.compliance, nearer.link, nearer.parent);
      route = nearer;
    }
    write(route, pin, length, compliance, link, parent);
    this.queue.push(vertex, length);
  }
}

// @inline
function beats(route: Route, pin: i32, length: f32, compliance: f32, link: i32, parent: i32): bool {
  if (route.pin == NONE) return true;
  if (length != route.length) return length < route.length;
  if (pin != route.pin) return pin < route.pin;
  if (parent != route.parent) return parent < route.parent;
  return link != route.link ? link < route.link : compliance < route.compliance;
}

// @inline
function write(route: Route, pin: i32, length: f32, compliance: f32, link: i32, parent: i32): void {
  route.pin = pin;
  route.length = length;
  route.compliance = compliance;
  route.link = link;
  route.parent = parent;
}

// @inline
export function clearRoute(route: Route): void {
  write(route, NONE, 0, 0, NONE, NO_ROUTE);
}

/** Offers a vertex the routes that begin at it. */
export function startRoutes(search: Search, vertex: i32): void {
  const mesh = search.mesh;
  const node = mesh.deformable.nodeOf(vertex);
  if (nodeAt(node).has(NodeFlag.Fixed)) search.offer(vertex, node, 0, 0, NONE, NO_ROUTE);
  for (let at = mesh.fanOf(vertex).ties; mesh.isTied && at < mesh.fanOf(vertex + 1).ties; at += TIE_BYTES) {
    const tie = changetype<Tie>(at);
    if (kindOf(mesh, vertex, tie) != search.pins) continue;
    if (search.pins == Pins.Fixed) search.offer(vertex, pointAt(tie.key ^ 1), tie.length, tie.compliance, tie.key >> 1, NO_ROUTE);
    else search.offer(vertex, node, 0, 0, NONE, NO_ROUTE);
  }
}

/** Extends a final route from one corner of a triangle to `target`, along their side or across the triangle. */
export function extendRoute(search: Search, index: i32, corner: i32, target: i32, third: i32): void {
  const mesh = search.mesh;
  const vertex = mesh.vertexAt(target);
  if (search.visitOf(vertex).isClosed || !search.visitOf(vertex).isSought) return;
  const route = search.routeAt(index);
  const beside = mesh.vertexAt(third);
  const rank = search.rankOf(beside, route.pin);
  const side = sideOf(mesh, search.sides, third);
  let length = route.length + side.length;
  let compliance = route.compliance + side.compliance;
  let link = side.link;
  let parent = index;
  if (rank < (search.visitOf(beside).settled as i32) && keyOf(beside, search.routeAt(2 * beside + rank).length) < keyOf(index >> 1, route.length)) {
    const other = search.routeAt(2 * beside + rank);
    const otherSide = itemAt<Side>(search.sides, corner);
    const across = unfold(route.length, other.length, itemAt<Side>(search.sides, target).length, side.length, otherSide.length) as f32;
    if (across < length) {
      // The tether's load is assigned to the link that lies nearer to the straight line.
      if (link == NONE || (otherSide.link != NONE && other.length + otherSide.length < length)) {
        link = otherSide.link;
        parent = 2 * beside + rank;
      }
      length = across;
      compliance = most(compliance, other.compliance + otherSide.compliance);
    }
  }
  search.offer(vertex, route.pin, most(length, reinterpret<f32>(reinterpret<i32>(route.length) + 1)), compliance, link, parent);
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
