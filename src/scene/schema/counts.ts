// How many objects a scene makes, worked out before any is made.
import { limits } from '../../input/limits';
import { type BuildData, DataFault, type SceneData } from '../data';
import { spellCount, tooManyObjects } from '../limits';

/** A count that is not valid makes nothing: the builder refuses it. */
const countOf = (value: unknown, usual: number): number => (typeof value === 'number' ? Math.max(value, 0) : usual);
const lengthOf = (value: unknown, usual: number): number => (Array.isArray(value) ? value.length : usual);

/** Those of a mesh's bounds, or as many as a solid has with the default size. Every four vertices can also be a part with a cell of its own. */
function cellsRound(vertices: unknown, cellSize: unknown): number {
  const numbers = Array.isArray(vertices) ? (vertices as number[]) : [];
  const cellsAlong = (axis: number): number => {
    const parts = numbers.filter((_, i) => i % 3 === axis);
    return 2 + (parts.reduce((a, b) => Math.max(a, b), -Infinity) - parts.reduce((a, b) => Math.min(a, b), Infinity)) / countOf(cellSize, 1);
  };
  return Math.min(cellSize === undefined ? 500 + numbers.length / 12 : cellsAlong(0) * cellsAlong(1) * cellsAlong(2), limits.cellsPerSolid);
}

/** The particles, constraints, bodies and joints of each builder, or slightly more. */
const MADE: Record<BuildData['builder'], (options: BuildData) => number> = {
  chain: ({ count }) => 2 * countOf(count, 20) + 1,
  gridCloth: ({ columns, rows, shear }) => (shear === false ? 3 : 5) * countOf(columns, 20) * countOf(rows, 20),
  randomPile: ({ count }) => countOf(count, 64),
  heavySpheres: ({ positions }) => lengthOf(positions, 2),
  softCube: ({ divisions }) => {
    const side = countOf(divisions, 4) + 1;
    return 7 * side * side * side;
  },
  softMesh: ({ vertices, indices }) => lengthOf(vertices, 0) / 3 + lengthOf(indices, lengthOf(vertices, 0) / 3),
  softSolid: ({ vertices, cellSize }) => 7 * cellsRound(vertices, cellSize),
  ragdoll: () => 30,
  skeletonRagdoll: ({ bones }) => 3 * lengthOf(bones, 0),
  quadruped: () => 30,
  robotArm: () => 30,
};

/** The items of the sections, which need not be checked yet. */
export function countItems(plain: Record<string, unknown>, most: number): number {
  let total = 0;
  for (const [key, items] of Object.entries(plain)) {
    total += lengthOf(items, 0);
    if (total > most) throw new DataFault([key], `${tooManyObjects(most)}, and with ${key} there are ${spellCount(total)}.`);
  }
  return total;
}

export function countBuilt({ build = [] }: SceneData, items: number, most: number): void {
  let total = items;
  build.forEach((options, i) => {
    total += MADE[options.builder](options) || 0;
    if (total <= most) return;
    const key = ['count', 'columns', 'rows', 'divisions', 'cellSize'].filter((name) => name in options).slice(0, 1);
    throw new DataFault(
      ['build', i, ...key],
      `${tooManyObjects(most)}, and with this ${options.builder} there would be about ${spellCount(Math.ceil(total))}.`,
    );
  });
}
