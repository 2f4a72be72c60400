// Requests substeps before they are needed, where an error that was reported afterwards would come too late: for impacts, spin and stiff materials.
import { least, most } from '../math/scalar';
import { dot, lengthOf, sub } from '../math/vector';
import { Deformable, deformableAt } from '../state/deformable';
import { Manifold } from '../state/manifold';
import { Node, nodeAt, NodeFlag, Traits, traitsAt } from '../state/node';
import { Pair } from '../state/pair';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { BASE_RATE, baseSubsteps, Demand, request } from './substeps';

/** A ratio of masses past which an impact needs its substeps before it happens. */
export const HIGH_MASS_RATIO: f32 = 8;
/** In radii: how far a heavy particle may sink into a light one while it is stopped. */
const IMPACT_DEPTH: f32 = 0.25;

/** A light particle that is backed by something immovable stops a heavy one in about √(the ratio of their masses) substeps. */
export function requestForImpact(pair: Pair): void {
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  const between = a.to(b);
  const distance = lengthOf(between);
  const closing = dot(between, sub(a.travel, b.travel)) / (distance + 1e-18);
  if (closing < distance - a.radius - b.radius) return;
  const ratio = most(a.inverseMass, b.inverseMass) / least(a.inverseMass, b.inverseMass);
  const depth = (closing / (baseSubsteps() as f32)) * sqrt<f32>(ratio);
  request(traitsAt(pair.a), Demand.Contact, depth / (IMPACT_DEPTH * least(a.radius, b.radius)));
}

/** In bounding radii of a jointed body: how far an impact may drive it in a substep, which is about how far its joints then open. */
const JOINTED_TRAVEL: f32 = 0.1;
const MOST_JOINTED_MULTIPLIER: f32 = 6;

/** Iterated joints pass on the blow of something heavy too late, so the substeps are requested before it lands. */
export function requestForJointedImpact(pair: Pair, manifold: Manifold): void {
  const jointed = nodeAt(pair.a).has(NodeFlag.Jointed) && nodeAt(pair.a).isActive ? pair.a : pair.b;
  const closing = dot(manifold.normal, sub(nodeAt(pair.b).travel, nodeAt(pair.a).travel));
  const other = nodeAt(jointed == pair.a ? pair.b : pair.a);
  if (closing > manifold.separation && other.isActive && other.inverseMass * HIGH_MASS_RATIO < nodeAt(jointed).inverseMass)
    request(
      traitsAt(jointed),
      Demand.Link,
      least(closing / (JOINTED_TRAVEL * rigidOf(jointed).boundingRadius * (baseSubsteps() as f32)), MOST_JOINTED_MULTIPLIER),
    );
}

/** Past half a radian in a substep, a jointed body gains energy in any solver. `speed` is in radians a second. */
export function requestForSpin(traits: Traits, speed: f32): void {
  request(traits, Demand.Load, (speed * 2) / (BASE_RATE as f32));
}

/** Marks a vertex's deformable as loaded if `other`, which touches the vertex, is much heavier than the vertex. */
export function noteLoad(vertex: i32, other: Node): void {
  if (other.isActive && other.inverseMass * HIGH_MASS_RATIO < nodeAt(vertex).inverseMass) deformableAt(traitsAt(vertex).deformable).isLoaded = true;
}

/** In sides of a triangle: how far something heavy may drag the triangle out of its deformable before being stopped. */
const TRIANGLE_DEPTH: f32 = 0.25;
/** In thicknesses: how far two triangles may close in a substep. A third triangle behind them is penetrated by half of that. */
const TRIANGLE_TRAVEL: f32 = 0.5;

/** Requests substeps before an impact on a triangle. `inverseMass` is that of a vertex, and `closing` is the distance closed in a tick. */
export function requestForTriangleImpact(demand: Demand, mover: i32, other: Node, inverseMass: f32, closing: f32, thickness: f32, side: f32): void {
  const travel = closing / (baseSubsteps() as f32);
  if (other.has(NodeFlag.MeshVertex)) request(traitsAt(mover), Demand.Link, travel / (TRIANGLE_TRAVEL * thickness));
  else if (other.isActive) request(traitsAt(mover), demand, (travel * sqrt<f32>(inverseMass / other.inverseMass)) / (TRIANGLE_DEPTH * side + thickness * 0.01));
}

/** In sides of a triangle, over the number of vertices: how far a vertex may pass another in a substep. A finer cloth whips harder. */
const WHIP_TRAVEL: f32 = 5000;

/** Requests what a deformable is known to need before the tick: for its material, and for the whipping of its free edge if it hangs from pins. */
export function requestForDeformable(deformable: Deformable): void {
  const forMaterial: f32 = deformable.leastStep > 0 ? ((settings().fixedDt * 0.999) as f32) / deformable.leastStep : 0;
  const forWhip: f32 = deformable.routes > 0 ? (deformable.spread * (deformable.vertices as f32)) / (WHIP_TRAVEL * deformable.longest + 1e-30) : 0;
  request(traitsAt(deformable.leader), Demand.Link, forMaterial / (baseSubsteps() as f32));
  request(traitsAt(deformable.leader), Demand.Load, forWhip / (baseSubsteps() as f32));
}
