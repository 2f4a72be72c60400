// The section GEOM: the arrays of shapes and of solids' models, one after another. In their place the scene has { float32: { at, count } }, with `at` in bytes.
import { ARRAY_KEYS, ARRAY_TYPES, bytesOf, isArrayType, type Numbers, numbersOf, typeOf } from '../arrays';
import { DataFault, type Path } from '../data';
import { spellCount } from '../limits';
import { isMap } from '../schema/keys';

export class GeometryWriter {
  readonly parts: Uint8Array[] = [];
  private length = 0;

  add(numbers: Numbers): unknown {
    const at = this.length;
    this.parts.push(bytesOf(numbers));
    this.length += numbers.byteLength;
    return { [typeOf(numbers)]: { at, count: numbers.length } };
  }
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

/** Puts the arrays in their places, in a scene that is not checked yet. No more is ever allocated than the section holds. */
export function unpackGeometry(scene: unknown, section: Uint8Array = new Uint8Array()): void {
  if (!isMap(scene)) return;
  const shapes = Object.entries(isMap(scene.shapes) ? scene.shapes : {}).map(([name, shape]): [unknown, Path] => [shape, ['shapes', name]]);
  const surfaces: unknown[] = Array.isArray(scene.surfaces) ? scene.surfaces : [];
  const models = surfaces.map((surface, i): [unknown, Path] => [isMap(surface) && surface.model, ['surfaces', i, 'model']]);
  let unclaimed = section.length;
  for (const [shape, path] of [...shapes, ...models]) {
    if (!isMap(shape)) continue;
    for (const key of [...ARRAY_KEYS, 'normals', 'uvs']) {
      const packed = shape[key];
      const [[type, range] = ['']] = isMap(packed) ? Object.entries(packed) : [];
      if (!isArrayType(type) || !isMap(range)) continue;
      const { at, count } = range;
      const length = isCount(count) ? count * ARRAY_TYPES[type].BYTES_PER_ELEMENT : Infinity;
      if (!isCount(at) || at + length > section.length || length > unclaimed) {
        throw new DataFault([...path, key], `it claims more than the ${spellCount(section.length)} bytes of geometry hold for it.`);
      }
      unclaimed -= length;
      shape[key] = numbersOf(type, section.subarray(at, at + length));
    }
  }
}
