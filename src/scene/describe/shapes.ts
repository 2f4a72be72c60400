// A shape is described by its own fields, whatever its type. One with arrays is named, and written once however many are equal to it.
import { type CustomShape, type Shape, Vec3 } from '../../index';
import { Contents, hasArrays, type Numbers, numbersIn } from '../arrays';
import type { ShapeData } from '../data';
import { sceneLimits, spellCount } from '../limits';
import { describeCustom } from './code';
import { sorted } from './sorted';

/** How one format holds an array. */
export type WriteArray = (numbers: Numbers) => unknown;

const UINT16_END = 0x10000;

function narrowed(numbers: Numbers): Numbers {
  if (!(numbers instanceof Uint32Array)) return numbers;
  for (let i = 0; i < numbers.length; i++) if (numbers[i] >= UINT16_END) return numbers;
  return new Uint16Array(numbers);
}

export class ShapeTable {
  /** The scene's section `shapes`. */
  readonly named: Record<string, ShapeData> = {};
  private readonly contents = new Contents();
  /** By a shape itself, and by its contents. */
  private readonly names = new Map<Shape | string, string>();
  /** By a key and the contents of an array, the shape that holds it. Those that differ only in scale take it from there. */
  private readonly holders = new Map<string, string>();
  private count = 0;
  private numbers = 0;

  constructor(
    private readonly call: string,
    private readonly writeArray: WriteArray,
    customs: ReadonlyMap<string, CustomShape> = new Map(),
  ) {
    // Those that no body has are saved too, since one may come to have them, as in a world that is streamed.
    for (const [key, shape] of customs) {
      if (this.names.has(shape)) continue;
      const name = `custom${this.names.size + 1}`;
      this.named[name] = describeCustom(call, key, shape);
      this.names.set(shape, name);
    }
  }

  /** If it was given a key. */
  nameOf(shape: CustomShape): string | undefined {
    return this.names.get(shape);
  }

  describe(shape: Shape): ShapeData | string {
    if (!hasArrays(shape)) return this.fieldsOf(shape, '');
    const name = this.names.get(shape) ?? this.nameByContents(shape);
    this.names.set(shape, name);
    return name;
  }

  /** An array as this format holds it. */
  write(numbers: Numbers): unknown {
    return this.writeArray(narrowed(numbers));
  }

  private nameByContents(shape: Shape): string {
    const key = this.contents.ofShape(shape);
    const known = this.names.get(key);
    if (known !== undefined) return known;
    this.numbers += numbersIn(shape);
    if (this.numbers > sceneLimits.geometry) {
      throw new RangeError(`${this.call}: this world has too much geometry: the limit is ${spellCount(sceneLimits.geometry)} numbers.`);
    }
    const name = `${shape.type}${++this.count}`;
    this.named[name] = this.fieldsOf(shape, name);
    this.names.set(key, name);
    return name;
  }

  private fieldsOf(shape: Shape, name: string): ShapeData {
    const fields: Record<string, unknown> = { type: shape.type };
    const entries = Object.entries(sorted(shape)) as [string, unknown][];
    for (const [key, value] of entries) {
      if (value !== undefined && !ArrayBuffer.isView(value)) fields[key] = value instanceof Vec3 ? value.toArray() : value === 0 ? 0 : value;
    }
    // Last on the line, since they are long.
    for (const [key, value] of entries) if (ArrayBuffer.isView(value)) fields[key] = this.array(key, value as Numbers, name);
    return fields as ShapeData;
  }

  private array(key: string, numbers: Numbers, name: string): unknown {
    const id = `${key} ${this.contents.ofArray(numbers)}`;
    const holder = this.holders.get(id);
    if (holder !== undefined) return holder;
    this.holders.set(id, name);
    return this.write(numbers);
  }
}
