// The shapes that a scene names, and its hulls, meshes and height fields. Equal ones are cooked once, wherever they stand.
import { prepareShape, type Shape } from '../../index';
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { ARRAY_KEYS, type ArrayKey, Contents, hasArrays, isNested, numbersIn } from '../arrays';
import { type ArrayData, DataFault, type Path, type SceneData, type ShapeData } from '../data';
import { sceneLimits, spellCount } from '../limits';
import { SHAPE_TYPES } from '../schema/shapes';
import type { CustomShapes } from './code';
import { attempt, suggest } from './loading';

type Arrays = Partial<Record<ArrayKey, ArrayData>>;

/** How the API names one coordinate. */
const COORDINATE = /^the ([xyz]) of vertex (\d+) /;

export class Shapes {
  private readonly named: Map<string, ShapeData>;
  /** Editors and systems differ in how they spell an accent. */
  private readonly normalised: Map<string, ShapeData>;
  private readonly prepared = new Map<ShapeData, Shape>();

  constructor(
    { shapes = {}, bodies = [] }: SceneData,
    private readonly customs: CustomShapes,
  ) {
    this.named = new Map(Object.entries(shapes));
    this.normalised = new Map(Array.from(this.named, ([name, data]) => [name.normalize(), data]));
    const places = Array.from(this.named, ([name, data]): [ShapeData, Path] => [data, ['shapes', name]]);
    const isBulky = (data?: ShapeData | string): data is ShapeData => typeof data === 'object' && hasArrays(data);
    bodies.forEach((body, i) => {
      if (isBulky(body.shape)) places.push([body.shape, ['bodies', i, 'shape']]);
      body.shapes?.forEach(({ shape }, j) => {
        if (isBulky(shape)) places.push([shape, ['bodies', i, 'shapes', j, 'shape']]);
      });
    });
    this.prepareAll(places.filter(([{ type }]) => type !== 'custom'));
    // One that no body has is needed only if the program has it, and may add it later.
    for (const [data, path] of places) if (data.type === 'custom' && customs.has(data)) this.prepared.set(data, customs.get(data, path));
  }

  /** A small shape that is written in place stays as it is, for `addBody` to check. */
  get(written: ShapeData | string, path: Path): Shape {
    const data = typeof written === 'string' ? this.find(written, path) : written;
    return (
      this.prepared.get(data) ?? (data.type === 'custom' ? this.customs.get(data, typeof written === 'string' ? ['shapes', written] : path) : (data as Shape))
    );
  }

  /** All are counted before any is cooked. */
  private prepareAll(places: readonly [ShapeData, Path][]): void {
    const contents = new Contents();
    const distinct = new Map<string, { whole: ShapeData; path: Path; users: ShapeData[] }>();
    let numbers = 0;
    for (const [data, path] of places) {
      const whole = this.withArrays(data, path);
      const key = contents.ofShape(whole);
      if (distinct.get(key)?.users.push(data)) continue;
      distinct.set(key, { whole, path, users: [data] });
      numbers += numbersIn(whole);
      if (numbers > sceneLimits.geometry) {
        throw new DataFault(path, `too much geometry: the limit for a scene is ${spellCount(sceneLimits.geometry)} numbers, in all its different shapes.`);
      }
    }
    for (const { whole, path, users } of distinct.values()) {
      const shape = prepare(whole, path);
      for (const data of users) this.prepared.set(data, shape);
    }
  }

  /** With the arrays that it takes from other shapes. */
  private withArrays(data: ShapeData, path: Path): ShapeData {
    const whole = { ...data } as Arrays;
    for (const key of ARRAY_KEYS) {
      const name = whole[key];
      if (typeof name !== 'string') continue;
      const array = (this.find(name, [...path, key]) as Arrays)[key];
      if (typeof array !== 'object') throw new DataFault([...path, key], `The shape ${describe(name)} has no ${key} of its own. Name one that does.`);
      whole[key] = array;
    }
    return whole as ShapeData;
  }

  private find(name: string, path: Path): ShapeData {
    const data = this.named.get(name) ?? this.normalised.get(name.normalize());
    if (data) return data;
    const fault = `Nothing under "shapes" is named ${describe(name)}.`;
    const type = name.trim().toLowerCase();
    if (path.at(-1) !== 'shape') throw new DataFault(path, `${fault}${suggest(name, [...this.named.keys()])} Numbers stand in brackets, as in [0, 1, 2].`);
    if (this.named.size > 0 && !SHAPE_TYPES.includes(type)) throw new DataFault(path, fault + suggest(name, [...this.named.keys()]));
    throw new DataFault(path, `${fault} A shape of its own must be a map, such as { type: ${nearest(type, SHAPE_TYPES)}, … }.`);
  }
}

function prepare(data: ShapeData, path: Path): Shape {
  const { indices } = data as Arrays;
  try {
    return attempt([], () => prepareShape((isNested(indices) ? { ...data, indices: indices.flat() } : data) as Shape));
  } catch (error) {
    if (!(error instanceof DataFault)) throw error;
    throw new DataFault([...path, ...placeOf(error, isNested(indices))], error.message, { cause: error.cause });
  }
}

/** Within the shape as it was written. */
function placeOf({ path: [root, ...steps], message }: DataFault, hasTriples: boolean): Path {
  const coordinate = COORDINATE.exec(message);
  if (coordinate) return ['vertices', 3 * Number(coordinate[2]) + 'xyz'.indexOf(coordinate[1])];
  const [key, corner] = steps;
  if (key === 'indices' && hasTriples && typeof corner === 'number') return [key, Math.floor(corner / 3), corner % 3];
  return root === 'shape' ? steps : [];
}
