// An <hfield>.
import { type Shape, prepareShape } from '../../index';
import type { Attributes } from './attributes';
import type { Supply } from './files';
import { type Grid, readGrid } from './formats/binary';
import { readPng } from './formats/png';

export interface Field {
  /** It has y where MJCF has z. */
  shape: Shape;
  /** Half the edges of the box that stands for its mass. */
  size: number[];
}

const upsideDown = ({ rows, columns, heights }: Grid): Float32Array =>
  heights.map((_, i) => heights[(rows - 1 - Math.floor(i / columns)) * columns + (i % columns)]);

/** With no `elevation` it is flat. */
function inlineGrid(attributes: Attributes, claim: (rows: number, columns: number) => void): Grid {
  const [rows, columns] = ['nrow', 'ncol'].map((name) => {
    const count = attributes.number(name, 0);
    return Number.isInteger(count) && count >= 2 ? count : attributes.refuse(name, 'a whole number from 2 up, unless there is a file');
  });
  claim(rows, columns);
  const heights = attributes.has('elevation') ? Float32Array.from(attributes.list('elevation')) : new Float32Array(rows * columns);
  if (heights.length !== rows * columns) attributes.fail(`elevation must have nrow × ncol = ${rows * columns} numbers, got ${heights.length}.`);
  // It is written as a map is drawn, from the greatest y.
  return { rows, columns, heights: upsideDown({ rows, columns, heights }) };
}

export function readField(attributes: Attributes, supply: Supply): Field {
  const size = attributes.finite('size', [0, 0, 0, 0]);
  if (size.some((part) => part <= 0)) attributes.refuse('size', '4 numbers above 0');
  if (attributes.has('file') && ['nrow', 'ncol'].some((name) => attributes.number(name, 0) !== 0))
    attributes.fail('<hfield> has both a file and nrow or ncol. Give one.');
  const claim = (rows: number, columns: number): void => supply.claim(4 * rows * columns);
  const grid =
    supply.file((source, format) => (['.png', 'image/png'].includes(format) ? readPng(source, claim) : readGrid(source))) ?? inlineGrid(attributes, claim);
  const { rows, columns } = grid;
  const odd = grid.heights.findIndex((height) => !Number.isFinite(height));
  if (odd >= 0) throw new Error(`height ${odd} is not finite.`);
  const [low, high] = [Math.min, Math.max].map((pick) => grid.heights.reduce((best, height) => pick(best, height), grid.heights[0]));
  const [x, y, top, base] = size;
  // The turn that takes y to z takes z to −y. The diagonals of the cells are then MuJoCo's.
  const heights = upsideDown(grid).map((height) => (high > low ? (top * (height - low)) / (high - low) : 0));
  return { shape: prepareShape({ type: 'heightfield', heights, rows, columns, size: [2 * x, 2 * y] }), size: [x, y, top / 4 + base / 2] };
}
