// Takes from the outside of a cage the tetrahedra that stick out of the solid or have been pressed flat. As in Boissonnat's sculpting
// ("Geometric Structures for Three-Dimensional Shape Representation", 1984), none goes that would open a hole or part the cage.
import { normalAt } from '../../math/triangles';
import { type CellSearch, Nearest } from '../nearest';
import { type Cage, cornersOf } from './cage';
import type { Solid } from './solid';

/** In cells: how far a point of the surface may be left from the cage. It keeps thin parts, all of whose tetrahedra stick out. */
const MOST_BARED = 0.3;
/** A tetrahedron with more flatness than this is better gone. */
const FLAT = 18;
/** The least cosine between the normals of two walls of a groove: they then stand at more than 120°. */
const WIDE = 0.5;

export function carve(cage: Cage, search: CellSearch, solid: Solid, samples: number[]): void {
  const { points, tets, stars, facing, isGone } = cage;
  const held = new Map<number, number[]>();
  const hold = (tet: number, sample: number): unknown => held.get(tet)?.push(sample) ?? held.set(tet, [sample]);
  for (let sample = 0; 3 * sample < samples.length; sample++) {
    search.find(samples, sample, isGone);
    hold(search.cell, sample);
  }
  const nearest = new Nearest(points, tets, 4);

  function tryRemoving(tet: number): boolean {
    const own = tets.slice(4 * tet, 4 * tet + 4);
    // The vertex, edge or face that its removal would bring to the outside must not be there already.
    const uncovered = own.filter((_, i) => cage.isBare(4 * tet + i));
    if (uncovered.length % 4 === 0 || cage.isExposed(uncovered)) return false;
    const around = new Set(own.flatMap((vertex) => stars[vertex].map((corner) => corner >> 2)));
    around.delete(tet);
    const heirs = [];
    for (const sample of held.get(tet) ?? []) {
      nearest.seek(samples, sample);
      for (const other of around) nearest.tryCell(other);
      if (nearest.squaredDistance > MOST_BARED * MOST_BARED) return false;
      heirs.push([nearest.cell, sample]);
    }
    for (const [heir, sample] of heirs) hold(heir, sample);
    cage.remove(tet);
    return true;
  }

  const heights = new Map<number, number>();
  /** Of its centre above the surface. */
  function heightOf(tet: number): number {
    const centre = (axis: number): number => tets.slice(4 * tet, 4 * tet + 4).reduce((sum, vertex) => sum + points[3 * vertex + axis] / 4, 0);
    if (!heights.has(tet)) heights.set(tet, solid.measure([centre(0), centre(1), centre(2)], 0));
    return heights.get(tet) as number;
  }

  // Layer by layer, and in each those that stick out furthest first.
  const isOutermost = (tet: number): boolean => !isGone[tet] && cornersOf(tet).some((corner) => cage.isBare(corner));
  const carved: number[] = [];
  for (let layer = [...isGone.keys()]; layer.length > 0;) {
    const unwanted = layer.filter((tet) => isOutermost(tet) && (heightOf(tet) > 0 || cage.flatnessOf(tet) > FLAT));
    const removed = unwanted.sort((a, b) => heightOf(b) - heightOf(a)).filter(tryRemoving);
    for (const tet of removed) carved.push(tet);
    layer = [...new Set(removed.flatMap(cornersOf).flatMap((corner) => (cage.isBare(corner) ? [] : facing[corner] >> 2)))];
  }
  for (const tet of carved.reverse()) if (leftGroove(cage, tet)) cage.putBack(tet);
}

/** Whether the gap where a tetrahedron was has walls at a sharp angle. The fit might close that to a crack, which would open under load. */
function leftGroove(cage: Cage, tet: number): boolean {
  const walls = cornersOf(tet).filter((corner) => !cage.isBare(corner));
  const normals = walls.map((corner) => normalAt(cage.points, cage.faceOpposite(corner), 0).normalize());
  return normals.some((normal, i) => normals.slice(0, i).some((other) => normal.dot(other) < WIDE));
}
