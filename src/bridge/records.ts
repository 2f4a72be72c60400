// Reads and writes the fields of the kernel's records by name.
import { Quat } from '../math/quat';
import { Vec3 } from '../math/vec3';
import { FieldType, Table } from './generated/layout';
import type { Heap } from './heap';

/** A field is its offset, with its type in the two lowest bits, which the index into any view of the heap shifts away. */
type Layout = Record<string, number>;

/** The first of three f64 fields that make a vector: `x`, `ux` or `velocityX`. */
type VectorField<L> = keyof L & `${string}${'x' | 'X'}`;

export abstract class Records<L extends Layout> {
  constructor(
    readonly heap: Heap,
    private readonly layout: L,
  ) {}

  abstract addressOf(id: number): number;

  get(id: number, name: keyof L): number {
    const address = this.addressOf(id) + this.layout[name];
    const type = address & 3;
    const { heap } = this;
    if (type === FieldType.f64) return heap.f64[address >>> 3];
    return type === FieldType.f32 ? heap.f32[address >>> 2] : type === FieldType.u32 ? heap.u32[address >>> 2] : heap.i32[address >>> 2];
  }

  /** Returns whether that changed it. */
  set(id: number, name: keyof L, value: number): boolean {
    if (this.get(id, name) === value) return false;
    const address = this.addressOf(id) + this.layout[name];
    const type = address & 3;
    if (type === FieldType.f64) this.heap.f64[address >>> 3] = value;
    else if (type === FieldType.f32) this.heap.f32[address >>> 2] = value;
    else this.heap.i32[address >>> 2] = value;
    return true;
  }

  getVector(id: number, first: VectorField<L>): Vec3 {
    return this.vectorAt(this.addressOf(id) + this.layout[first]);
  }

  /** `first` is the first of four f64 fields. */
  getQuat(id: number, first: VectorField<L>): Quat {
    const at = (this.addressOf(id) + this.layout[first]) >>> 3;
    const { f64 } = this.heap;
    return new Quat(f64[at], f64[at + 1], f64[at + 2], f64[at + 3]);
  }

  protected vectorAt(address: number): Vec3 {
    const at = address >>> 3;
    const { f64 } = this.heap;
    return new Vec3(f64[at] + 0, f64[at + 1] + 0, f64[at + 2] + 0);
  }

  setVector(id: number, first: VectorField<L>, { x, y, z }: Pick<Vec3, 'x' | 'y' | 'z'>): void {
    const at = (this.addressOf(id) + this.layout[first]) >>> 3;
    const { f64 } = this.heap;
    f64[at] = x;
    f64[at + 1] = y;
    f64[at + 2] = z;
  }

  hasFlag(this: Records<L & { flags: number }>, id: number, flag: number): boolean {
    return (this.get(id, 'flags') & flag) !== 0;
  }

  /** Returns whether that changed it. */
  setFlag(this: Records<L & { flags: number }>, id: number, flag: number, isSet: boolean): boolean {
    const flags = this.get(id, 'flags');
    return this.set(id, 'flags', isSet ? flags | flag : flags & ~flag);
  }
}

/** The records of one of the kernel's tables. Tables slide as memory grows, so the base is read each time. */
export class TableRecords<L extends Layout> extends Records<L> {
  readonly stride: number;

  constructor(
    heap: Heap,
    layout: L,
    private readonly header: number,
  ) {
    super(heap, layout);
    this.stride = heap.i32[(header + Table.stride) >>> 2];
  }

  get count(): number {
    return this.heap.i32[(this.header + Table.count) >>> 2];
  }

  idAt(address: number): number {
    return (address - this.addressOf(0)) / this.stride;
  }

  /** For a list. */
  empty(): void {
    this.heap.i32[(this.header + Table.count) >>> 2] = 0;
  }

  addressOf(id: number): number {
    return this.heap.i32[(this.header + Table.base) >>> 2] + id * this.stride;
  }
}

/** A record of which there is only one. Its id is 0. */
export class LoneRecord<L extends Layout> extends Records<L> {
  constructor(
    heap: Heap,
    layout: L,
    private readonly address: number,
  ) {
    super(heap, layout);
  }

  addressOf(): number {
    return this.address;
  }
}
