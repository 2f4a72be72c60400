// The framing of requests and replies. docs/python.md has the layout.
import { Failure } from '../failure';

/** Two unsigned 32-bit integers: the bytes of the header, and the count of the numbers after it. */
const PREFIX_BYTES = 8;
const NUMBER_BYTES = Float64Array.BYTES_PER_ELEMENT;
/** Of one request. The largest model that the loader takes fits, in UTF-16 and then base64. */
export const MOST_BYTES = 64 * 1024 * 1024;

export interface Request {
  header: string;
  numbers: Float64Array;
}

export interface Reply {
  /** An object, or its JSON. */
  header: object | string;
  /** They are sent one after another, as 64-bit floats. */
  lists?: ArrayLike<number>[];
}

/** Takes exact counts of bytes from a stream that comes in chunks of any size. */
class Bytes {
  private rest: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  async hasMore(): Promise<boolean> {
    while (this.rest.length === 0) {
      const next = await this.chunks.next();
      if (next.done) return false;
      this.rest = next.value;
    }
    return true;
  }

  /** Without `target`, the bytes are dropped. */
  async take(length: number, target?: Uint8Array): Promise<void> {
    for (let taken = 0; taken < length;) {
      if (!(await this.hasMore())) throw new Failure('standard input: it ended in the middle of a request.');
      const part = this.rest.subarray(0, length - taken);
      target?.set(part, taken);
      taken += part.length;
      this.rest = this.rest.subarray(part.length);
    }
  }
}

/** A request that is too large is an error as soon as its prefix has come. The rest of it is skipped, so the next is understood. */
export async function* readRequests(input: AsyncIterable<Buffer>): AsyncGenerator<Request | RangeError> {
  const bytes = new Bytes(input[Symbol.asyncIterator]());
  const prefix = Buffer.alloc(PREFIX_BYTES);
  while (await bytes.hasMore()) {
    await bytes.take(PREFIX_BYTES, prefix);
    const [headerBytes, count] = [prefix.readUInt32LE(0), prefix.readUInt32LE(4)];
    const length = headerBytes + count * NUMBER_BYTES;
    if (length > MOST_BYTES) {
      yield new RangeError(`request: it is too large: the limit is ${MOST_BYTES.toLocaleString('en-US')} bytes, got ${length.toLocaleString('en-US')}.`);
      await bytes.take(length);
      continue;
    }
    const [header, numbers] = [Buffer.allocUnsafe(headerBytes), new Float64Array(count)];
    await bytes.take(headerBytes, header);
    await bytes.take(numbers.byteLength, new Uint8Array(numbers.buffer));
    yield { header: header.toString(), numbers };
  }
}

export function encodeReply({ header, lists = [] }: Reply): Buffer {
  const text = typeof header === 'string' ? header : JSON.stringify(header);
  const [headerBytes, count] = [Buffer.byteLength(text), lists.reduce((sum, { length }) => sum + length, 0)];
  const frame = Buffer.allocUnsafe(PREFIX_BYTES + headerBytes + count * NUMBER_BYTES);
  frame.writeUInt32LE(headerBytes, 0);
  frame.writeUInt32LE(count, 4);
  let offset = PREFIX_BYTES + frame.write(text, PREFIX_BYTES);
  for (const list of lists) for (let i = 0; i < list.length; i++) offset = frame.writeDoubleLE(list[i], offset);
  return frame;
}
