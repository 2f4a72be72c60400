// Finds the parts of a mesh that are cavities in others.
import { nextCorner, previousCorner } from '../math/triangles';
import { boxesOf, type BoxTree, boxTreeOf, searchBoxes } from './box-tree';
import type { Part } from './parts';
import { crossingsAlongX } from './crossings';
import { areaVector, boundsOf, extentOf, lengthOf } from './points';

/** A part is inside another if this many points, spread over its area, all are. */
const SAMPLES = 64;
/** As a share of a part's extent, how far under its surface those lie, so that they are clear of any face that it touches. */
const DEPTH = 1e-4;
/** A sample is near a corner, since corners stick out first. Uneven weights keep its ray off the edges of a regular mesh. */
const WEIGHTS = [0.9, 0.0618034, 0.0381966];

function sampleAt(vertices: Float64Array, corners: number[], corner: number, depth: number): number[] {
  const [a, b, c] = [corners[corner], corners[nextCorner(corner)], corners[previousCorner(corner)]];
  const normal = areaVector(vertices, a, b, c);
  const length = lengthOf(normal);
  return [0, 1, 2].map(
    (axis) => WEIGHTS[0] * vertices[3 * a + axis] + WEIGHTS[1] * vertices[3 * b + axis] + WEIGHTS[2] * vertices[3 * c + axis] - depth * (normal[axis] / length),
  );
}

function samplesOf(vertices: Float64Array, corners: number[], depth: number): number[][] {
  const areaAt = (corner: number): number => lengthOf(areaVector(vertices, corners[corner], corners[nextCorner(corner)], corners[previousCorner(corner)]));
  const spacing = corners.reduce((sum, _, corner) => sum + areaAt(corner), 0) / SAMPLES;
  const samples: number[][] = [];
  for (let corner = 0, passed = spacing / 2; corner < corners.length; corner++, passed %= spacing) {
    passed += areaAt(corner);
    if (passed >= spacing) samples.push(sampleAt(vertices, corners, corner, depth));
  }
  return samples;
}

/** Whether a ray along x from the point crosses the surface an odd number of times. */
function encloses(vertices: Float64Array, corners: number[], tree: BoxTree, [x, y, z]: number[]): boolean {
  let crossings = 0;
  crossingsAlongX(vertices, corners, tree, y, z, (at) => (crossings += Number(at > x)));
  return crossings % 2 === 1;
}

/** A part is a cavity if the smallest one that it is wholly inside is not. Parts that merely overlap are both solid. */
export function cavitiesAmong(vertices: Float64Array, unsorted: Part[]): Set<Part> {
  const cavities = new Set<Part>();
  const parts = [...unsorted].sort((a, b) => b.volume - a.volume);
  const bounds = parts.map(({ corners }) => boundsOf(vertices, corners));
  const partTree = boxTreeOf(Float64Array.from(bounds.flat()));
  const trees = new Array<BoxTree | undefined>(parts.length);

  parts.forEach((part, index) => {
    const depth = DEPTH * extentOf(bounds[index]);
    const hosts: number[] = [];
    const low = bounds[index].slice(0, 3).map((value) => value + depth);
    searchBoxes(partTree, [...low, ...low], (other) => {
      if (other < index && bounds[index].every((value, i) => (i < 3 ? value + depth >= bounds[other][i] : value - depth <= bounds[other][i])))
        hosts.push(other);
    });
    if (hosts.length === 0) return;
    const samples = samplesOf(vertices, part.corners, depth);
    const isInside = (host: number): boolean => {
      const tree = (trees[host] ??= boxTreeOf(boxesOf(vertices, parts[host].corners, 3)));
      return samples.every((sample) => encloses(vertices, parts[host].corners, tree, sample));
    };
    const host = hosts.sort((a, b) => b - a).find(isInside);
    if (host !== undefined && !cavities.has(parts[host])) cavities.add(part);
  });
  return cavities;
}
