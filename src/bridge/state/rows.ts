// Records of the kernel that lie in any buffer: its own memory, or bytes that were stored.
import { RECORDS } from '../generated/records';

export type RecordName = keyof typeof RECORDS;
export type FieldOf<R extends RecordName> = R extends RecordName ? keyof (typeof RECORDS)[R]['fields'] & string : never;
export type FieldType = 'bool' | 'u8' | 'i32' | 'f32' | 'f64' | 'u64' | 'v128';

/** The offset in bytes and the type of each field. */
export const fieldsOf = (record: RecordName): Readonly<Record<string, readonly [number, FieldType]>> => RECORDS[record].fields;

/** A view of records, from record 0. In the kernel's memory it holds only until the next call to the kernel. */
export class Rows<R extends RecordName> {
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  /** The highest id. */
  readonly last: number;
  private readonly fields: ReturnType<typeof fieldsOf>;

  /** The bytes begin at a multiple of 8. */
  constructor(
    readonly bytes: Uint8Array,
    readonly record: R,
    readonly stride: number = RECORDS[record].bytes,
  ) {
    const { buffer, byteOffset, length } = bytes;
    this.i32 = new Int32Array(buffer, byteOffset, length >> 2);
    this.f32 = new Float32Array(buffer, byteOffset, length >> 2);
    this.f64 = new Float64Array(buffer, byteOffset, length >> 3);
    this.last = Math.floor(length / stride) - 1;
    this.fields = fieldsOf(record);
  }

  /** Whether a number is the id of one of them, other than record 0. */
  has(id: number): boolean {
    return id > 0 && id <= this.last;
  }

  /** In bytes. */
  at(id: number, field: FieldOf<R>): number {
    return id * this.stride + this.fields[field][0];
  }

  /** The bits of a field of four bytes, whatever its type. */
  word(id: number, field: FieldOf<R>): number {
    return this.i32[this.at(id, field) >> 2];
  }

  setWord(id: number, field: FieldOf<R>, value: number): void {
    this.i32[this.at(id, field) >> 2] = value;
  }

  byte(id: number, field: FieldOf<R>): number {
    return this.bytes[this.at(id, field)];
  }

  float(id: number, field: FieldOf<R>): number {
    return this.f32[this.at(id, field) >> 2];
  }

  /** The same bytes, read as another record that overlays this one. */
  as<Other extends RecordName>(record: Other): Rows<Other> {
    return new Rows(this.bytes, record, this.stride);
  }
}
