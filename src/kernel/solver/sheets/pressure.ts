// Holds the volume inside a closed surface, as one constraint (Müller et al., "Position Based Dynamics", 2007).
import { ALLOWED_STRAIN } from '../../islands/pace';
import { cross } from '../../math/rotation';
import { clamp, least, most } from '../../math/scalar';
import { add, dot, lengthOf, scale, sub, wOf } from '../../math/vector';
import { Cloth } from './cloth';

/** Volumes at rest a second: the fastest that it is filled or emptied. */
const MOST_FLOW: f32 = 2;
/** Seconds: the substep that a surface which is pumped up as hard as it can be should need. */
const TAUT_STEP: f32 = 1.0 / 960;

// @inline
function addGradient(cloth: Cloth, vertex: i32, more: v128): void {
  v128.store(cloth.spare + 16 * vertex, add(v128.load(cloth.spare + 16 * vertex), more));
}

/** Volumes are six times the true ones. */
export function solvePressure(cloth: Cloth, h: f32, isFirst: bool): void {
  const sheet = cloth.sheet;
  memory.fill(cloth.spare, 0, 16 * sheet.vertices);
  for (let facet = 0; facet < sheet.facets; facet++) {
    const cell = sheet.cellAt(facet);
    const a = cloth.positionOf(cell.a);
    const normal = cross(sub(cloth.positionOf(cell.b), a), sub(cloth.positionOf(cell.c), a));
    addGradient(cloth, cell.a, normal);
    addGradient(cloth, cell.b, normal);
    addGradient(cloth, cell.c, normal);
  }
  let volume: f32 = 0;
  let startVolume: f32 = 0;
  let area: f32 = 0;
  let weight: f32 = 0;
  let leastWeight: f32 = 0;
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    const gradient = v128.load(cloth.spare + 16 * vertex);
    volume += dot(gradient, cloth.positionOf(vertex)) / 3;
    area += lengthOf(gradient);
    startVolume -= dot(gradient, cloth.moveOf(vertex));
    weight += dot(gradient, gradient) * wOf(cloth.moveOf(vertex));
    leastWeight = most(leastWeight, wOf(cloth.moveOf(vertex)));
  }
  // An edit may have changed the volume since the last tick.
  const last = isFirst ? volume + startVolume : sheet.lastVolume;
  sheet.lastVolume = last + clamp((sheet.pressure as f32) * sheet.restVolume - last, MOST_FLOW * h * abs(sheet.restVolume));
  // Where the gradients all but vanish, the straight model would throw the vertices far.
  const side = sheet.longest * sheet.longest;
  weight = most(weight, leastWeight * side * side * 0.01 + 1e-30);
  // Threads that will not stretch leave no room for more air. They bear a pressure of strain · mass · spacing² / (3·V·h²).
  const bearable = (ALLOWED_STRAIN * sheet.mass * area * h * h) / ((sheet.vertices as f32) * 18 * abs(sheet.restVolume) * TAUT_STEP * TAUT_STEP);
  const sign = copysign<f32>(1, sheet.restVolume);
  const lambda = sign * least(((sheet.lastVolume - volume) * sign) / weight, most(((sheet.restVolume - volume) * sign) / weight, bearable));
  sheet.lastVolume = volume + lambda * weight;
  for (let vertex = 0; vertex < sheet.vertices; vertex++) cloth.push(vertex, scale(v128.load(cloth.spare + 16 * vertex), lambda));
}
