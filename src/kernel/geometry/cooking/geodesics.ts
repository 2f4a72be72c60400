// Finds the geodesic route over a surface from each vertex to its two nearest pins, for the tethers, by Dijkstra's method. Where the distances to two
// corners of a triangle are known, the pin is unfolded into its plane and the third is measured in a straight line (Novotni and Klein, "Computing
// Geodesic Distances on Triangular Meshes", 2002). That is exact on a flat deformable.
import { most } from '../../math/scalar';
import { takeArray } from '../../memory/scratch';
import { itemAt, NONE, TableId } from '../../memory/tables';
import { Route, Tethers } from '../../state/cooked';
import { Deformable } from '../../state/deformable';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { linkAt, LinkFlag, pointAt } from '../../state/link';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Mesh, nextCorner, NO_CORNER, NO_VERTEX, previousCorner } from './mesh';
import { Queue, startQueue } from './queue';
import { findSides, mayTether, Side } from './sides';

/** A free object that is this many times as heavy as a deformable is hardly moved by it, and can serve as a pin. */
const CARRIER_RATIO: f32 = 4;

/** The mark of a vertex is the number of its routes that are final. */
@unmanaged
class Search {
  mesh: Mesh;
  sides: usize;
  queue: Queue;

  /** `rank` is 0 for the nearer pin and 1 for the further. */
  routeOf(vertex: i32, rank: i32): Route {
    const deformable = this.mesh.deformable;
    return changetype<Route>(changetype<usize>(deformable.tethersAt(rank * deformable.quads)) + this.mesh.fanOf(vertex).lane);
  }

  /** The rank of a vertex's route to a pin, or 2. */
  @inline
  rankOf(vertex: i32, pin: i32): i32 {
    return this.routeOf(vertex, 0).pin == pin ? 0 : this.routeOf(vertex, 1).pin == pin ? 1 : 2;
  }

  /** Takes a route if it beats the one to the same pin or, failing that, the further of the two. */
  offer(vertex: i32, pin: i32, length: f32, compliance: f32, link: i32, parent: usize): void {
    const settled = this.mesh.fanOf(vertex).mark;
    const rank = min(this.rankOf(vertex, pin), 1);
    let route = this.routeOf(vertex, rank);
    if (rank < settled || !(length < (route.pin == NONE ? Infinity : route.length))) return;
    const nearer = this.routeOf(vertex, 0);
    if (rank == 1 && settled == 0 && (nearer.pin == NONE || length < nearer.length)) {
      write(route, nearer.pin, nearer.length, nearer.compliance, nearer.link, nearer.parent);
      route = nearer;
    }
    write(route, pin, length, compliance, link, parent);
    this.queue.push(vertex, length);
  }
}

function write(route: Route, pin: i32, length: f32, compliance: f32, link: i32, parent: usize): void {
  const at = changetype<usize>(route);
  store<i32>(at, pin);
  store<f32>(at, length, offsetof<Tethers>('length'));
  store<f32>(at, compliance, offsetof<Tethers>('compliance'));
  store<i32>(at, link, offsetof<Tethers>('links'));
  store<usize>(at, parent, offsetof<Tethers>('parents'));
}

export function findRoutes(mesh: Mesh): void {
  const deformable = mesh.deformable;
  const search = changetype<Search>(takeArray<Search>(1));
  search.mesh = mesh;
  search.sides = findSides(mesh);
  search.queue = startQueue();
  for (let pins = Pins.Fixed; pins <= Pins.Tied && search.queue.count == 0; pins++) startRoutes(search, pins);
  while (search.queue.count > 0) {
    const entry = search.queue.pop();
    const vertex = entry as i32;
    const fan = mesh.fanOf(vertex);
    const route = search.routeOf(vertex, fan.mark & 1);
    if (fan.mark == 2 || route.pin == NONE || reinterpret<u32>(route.length) != ((entry >> 32) as u32)) continue;
    // No other route passes through a pin.
    fan.mark = route.pin == deformable.nodeOf(vertex) ? 2 : fan.mark + 1;
    store<usize>(changetype<usize>(route), deformable.lastRoute, offsetof<Tethers>('earlier'));
    deformable.lastRoute = changetype<usize>(route) - deformable.cooked;
    if (route.compliance > 0) deformable.isElastic = true;
    for (let corner = fan.first; corner != NO_CORNER; corner = mesh.siblingOf(corner)) {
      extendRoute(search, route, corner, nextCorner(corner), previousCorner(corner));
      extendRoute(search, route, corner, previousCorner(corner), nextCorner(corner));
    }
  }
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    if (search.routeOf(vertex, 0).pin != deformable.nodeOf(vertex)) continue;
    store<i32>(changetype<usize>(search.routeOf(vertex, 0)), NONE);
    store<i32>(changetype<usize>(search.routeOf(vertex, 1)), NONE);
    store<f32>(changetype<usize>(search.routeOf(vertex, 0)), -1, offsetof<Tethers>('length'));
  }
}

/** What serves as a pin. Each kind does only if there is none of those before it. */
enum Pins {
  /** Fixed vertices, and the fixed ends of links. */
  Fixed,
  /** Vertices that are attached to heavy free objects. */
  Carried,
  /** Vertices that are tied to anything. */
  Tied,
}

function startRoutes(search: Search, pins: Pins): void {
  const mesh = search.mesh;
  const deformable = mesh.deformable;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = deformable.nodeOf(vertex);
    if (node == NONE || nodeAt(node).has(NodeFlag.Disabled)) mesh.fanOf(vertex).mark = 2;
    if (nodeAt(node).has(NodeFlag.Fixed)) search.offer(vertex, node, 0, 0, NONE, 0);
    for (let key = firstKey(TableId.Links, node); key != NONE; key = nextKey(TableId.Links, key)) {
      const link = linkAt(key >> 1);
      const far = farNode(TableId.Links, key);
      if (!mayTether(link) || mesh.across(key) != NO_VERTEX || nodeAt(far).has(NodeFlag.Disabled) || nodeAt(node).has(NodeFlag.Fixed)) continue;
      if (nodeAt(far).has(NodeFlag.Fixed)) {
        // A tether keeps one length for a whole tick, and would jerk what a link reels in smoothly.
        if (link.reeled == 0) search.offer(vertex, pointAt(key ^ 1), link.restLength as f32, link.compliance as f32, key >> 1, 0);
      } else if (pins == Pins.Tied || (pins == Pins.Carried && isCarrier(deformable, key))) {
        deformable.hasCarriers = pins == Pins.Carried;
        search.offer(vertex, node, 0, 0, NONE, 0);
        deformable.hasFreePins = true;
      }
    }
  }
}

/** Whether something free is tied to it that does not serve as a pin. No tether then bears that pull. */
export function hasFreeLoad(mesh: Mesh): bool {
  const deformable = mesh.deformable;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    const node = deformable.nodeOf(vertex);
    for (let key = firstKey(TableId.Links, node); key != NONE && !nodeAt(node).has(NodeFlag.Fixed); key = nextKey(TableId.Links, key)) {
      const isFree = !nodeAt(farNode(TableId.Links, key)).has(NodeFlag.Fixed | NodeFlag.Disabled);
      if (isFree && !linkAt(key >> 1).has(LinkFlag.Inert) && mesh.across(key) == NO_VERTEX && !(deformable.hasCarriers && isCarrier(deformable, key)))
        return true;
    }
  }
  return false;
}

function isCarrier(deformable: Deformable, key: i32): bool {
  const link = linkAt(key >> 1);
  return mayTether(link) && link.restLength + link.compliance == 0 && traitsAt(farNode(TableId.Links, key)).mass >= CARRIER_RATIO * deformable.mass;
}

/** Extends a route from one corner of a triangle to `target`, along their side or across the triangle. */
function extendRoute(search: Search, route: Route, corner: i32, target: i32, third: i32): void {
  const mesh = search.mesh;
  if (mesh.fanOf(mesh.vertexAt(target)).mark == 2) return;
  const beside = mesh.vertexAt(third);
  const rank = search.rankOf(beside, route.pin);
  const side = itemAt<Side>(search.sides, third);
  let length = route.length + side.length;
  let compliance = route.compliance + side.compliance;
  let link = side.link;
  let parent = route;
  if (rank < mesh.fanOf(beside).mark) {
    const other = search.routeOf(beside, rank);
    const otherSide = itemAt<Side>(search.sides, corner);
    const across = unfold(route.length, other.length, itemAt<Side>(search.sides, target).length, side.length, otherSide.length) as f32;
    if (across < length) {
      // The tether's load is assigned to the link that lies nearer to the straight line.
      if (link == NONE || (otherSide.link != NONE && other.length + otherSide.length < length)) {
        link = otherSide.link;
        parent = other;
      }
      length = across;
      compliance = most(compliance, other.compliance + otherSide.compliance);
    }
  }
  search.offer(mesh.vertexAt(target), route.pin, length, compliance, link, changetype<usize>(parent) - mesh.deformable.cooked);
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
