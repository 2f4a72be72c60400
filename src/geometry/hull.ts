// The convex hull of any cloud of points.
import { facesOf } from './faces';
import { PLATE_THICKNESS, plateOf } from './plate';
import { boundsOf, extentOf, gather } from './points';
import { MOST_HULL_VERTICES, type Polyhedron, polyhedronOf } from './polyhedron';
import { prune } from './prune';
import { GRID, quickhull } from './quickhull';
import { simplexOf } from './simplex';

export { MOST_HULL_VERTICES, type Polyhedron };

/** Points within this share of a cloud's length of a line or a plane are on it. It is some hundred times the rounding of a 32-bit float. */
const FLAT = 1e-5;
/** The tolerance is also at most this share of the cloud's thickness, so that thin things keep their shape. */
const THIN = 0.01;
/** A smaller cloud is one point. Products of its lengths could underflow. */
const LEAST_EXTENT = 1e-30;

/** Null if the points lie on a line or at one point. Points in a plane give a thin plate. Otherwise every vertex is one of the points. */
export function convexHull(points: Float64Array, mostVertices = MOST_HULL_VERTICES): Polyhedron | null {
  const bounds = boundsOf(points);
  const extent = extentOf(bounds);
  if (extent < LEAST_EXTENT) return null;
  const scale = GRID / extent;
  const grid = new Float64Array(points.length);
  for (let i = 0; i < points.length; i++) grid[i] = Math.floor((points[i] - bounds[i % 3]) * scale);

  const simplex = simplexOf(grid);
  const { length, width, thickness } = simplex;
  if (width <= FLAT * length) return null;
  if (thickness <= Math.min(2 * FLAT * length, PLATE_THICKNESS * width)) return plateOf(points, grid, simplex, Math.min(FLAT * length, THIN * width));

  const tolerance = Math.min(FLAT * length, THIN * thickness);
  const hull = prune(quickhull(grid, simplex, mostVertices), tolerance);
  return polyhedronOf(gather(points, hull.sources), facesOf(hull, tolerance));
}
