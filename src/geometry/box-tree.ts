// A tree of boxes, for searches while a shape is prepared. A box is its least x, y and z, then its greatest.
import { boundsOf, extentOf } from './points';

const LEAF_SIZE = 8;

export interface BoxTree {
  bounds: number[];
  children: BoxTree[];
  /** The boxes in a leaf, by index. */
  items: number[];
}

/** The box of each triangle or tetrahedron, which has `width` corners. */
export function boxesOf(points: Float64Array, corners: ArrayLike<number>, width: number): Float64Array {
  const boxes = new Float64Array((6 * corners.length) / width);
  for (let first = 0, at = 0; first < corners.length; first += width, at += 6) {
    for (let axis = 0; axis < 3; axis++) {
      let [least, most] = [Infinity, -Infinity];
      for (let corner = first; corner < first + width; corner++) {
        least = Math.min(least, points[3 * corners[corner] + axis]);
        most = Math.max(most, points[3 * corners[corner] + axis]);
      }
      boxes[at + axis] = least;
      boxes[at + axis + 3] = most;
    }
  }
  return boxes;
}

/** Splits at the middle of the longest side of the centres' bounds. */
export function boxTreeOf(boxes: Float64Array): BoxTree {
  const centres = new Float64Array(boxes.length / 2).map((_, i) => (boxes[2 * i - (i % 3)] + boxes[2 * i - (i % 3) + 3]) / 2);
  function build(items: number[]): BoxTree {
    const spread = boundsOf(centres, items);
    const axis = [0, 1, 2].findIndex((each) => spread[each + 3] - spread[each] === extentOf(spread));
    const middle = (spread[axis] + spread[axis + 3]) / 2;
    const halves: number[][] = [[], []];
    for (const item of items) halves[centres[3 * item + axis] < middle ? 0 : 1].push(item);
    if (items.length <= LEAF_SIZE || halves[0].length === 0) {
      return { bounds: boundsOf(boxes, [...items.map((item) => 2 * item), ...items.map((item) => 2 * item + 1)]), children: [], items };
    }
    const children = halves.map(build);
    return { bounds: children[0].bounds.map((value, i) => (i < 3 ? Math.min : Math.max)(value, children[1].bounds[i])), children, items: [] };
  }
  return build(Array.from({ length: boxes.length / 6 }, (_, item) => item));
}

/** Visits the items of each leaf that the box touches. */
export function searchBoxes({ bounds, children, items }: BoxTree, box: number[], visit: (item: number) => void): void {
  for (let axis = 0; axis < 3; axis++) if (box[axis] > bounds[axis + 3] || box[axis + 3] < bounds[axis]) return;
  for (const child of children) searchBoxes(child, box, visit);
  for (const item of items) visit(item);
}

/** Fits the tree to boxes that have moved a little. */
export function refit({ bounds, children, items }: BoxTree, boxes: Float64Array): void {
  bounds.fill(Infinity, 0, 3).fill(-Infinity, 3);
  const include = (box: ArrayLike<number>, at: number): void => {
    for (let i = 0; i < 6; i++) bounds[i] = i < 3 ? Math.min(bounds[i], box[at + i]) : Math.max(bounds[i], box[at + i]);
  };
  for (const child of children) {
    refit(child, boxes);
    include(child.bounds, 0);
  }
  for (const item of items) include(boxes, 6 * item);
}
