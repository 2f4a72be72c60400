// What a handle read just before its removal, for the listeners of events that still name it. The removal itself is not put off,
// since the listener that asked for it may go on to reuse the name, cast a ray or take a snapshot.
import type { Entry } from '../entry';
import { JointAxes, JointAxis } from '../joints/axes';
import { Motor } from '../joints/motor';
import { Embedding } from '../models/embedding';
import { type FloatArray, output } from '../../input/output';

/** These work on a removed handle as they are. */
const LASTING = new Set(['removed', 'name']);
/** The methods that fill an array, and take nothing else. */
const READERS = new Set(['readPositions', 'readRenderPositions', 'readVertices', 'readNormals']);

interface StandIn {
  readonly owner: object;
  readonly key: string;
  readonly descriptor: PropertyDescriptor;
  /** What a builder gave an assembly is the handle's own property, and must be put back. */
  readonly own: PropertyDescriptor | undefined;
}

/** A getter of the user's may throw, and then does so for whoever reads it. */
function remember(read: () => unknown): () => unknown {
  try {
    const value = read();
    return () => value;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

function rememberArray(owner: object, key: string): (out?: FloatArray) => FloatArray {
  const read = (owner as Record<string, (out?: FloatArray) => FloatArray>)[key].bind(owner);
  const singles = read();
  const doubles = read(new Float64Array(singles.length));
  return (out) => {
    const filled = output(out, singles.length, key);
    filled.set(filled.BYTES_PER_ELEMENT === singles.BYTES_PER_ELEMENT ? singles : doubles);
    return filled;
  };
}

export class LastValues {
  private readonly standIns: StandIn[] = [];

  /** The entry must still be in its world. */
  constructor(readonly entry: Entry) {
    this.read(entry.handle);
  }

  /** Until `hide`, the handle gives these values. A write still throws. */
  show(): void {
    for (const { owner, key, descriptor } of this.standIns) Reflect.defineProperty(owner, key, descriptor);
  }

  /** Last first, which gives the handle back its fast shape, in case a snapshot revives it. */
  hide(): void {
    for (let i = this.standIns.length - 1; i >= 0; i--) {
      const { owner, key, own } = this.standIns[i];
      if (own) Reflect.defineProperty(owner, key, own);
      else Reflect.deleteProperty(owner, key);
    }
  }

  private read(owner: object): void {
    const set = (): void => this.entry.assertAlive();
    for (let holder = owner; holder !== Object.prototype; holder = Object.getPrototypeOf(holder) as object) {
      for (const key of Object.getOwnPropertyNames(holder)) {
        const found = Object.getOwnPropertyDescriptor(holder, key) as PropertyDescriptor;
        const own = holder === owner ? found : undefined;
        if (found.get && !LASTING.has(key)) {
          const get = remember(() => this.follow(Reflect.get(owner, key)));
          this.standIns.push({ owner, key, own, descriptor: { configurable: true, get, set } });
        } else if (READERS.has(key) && !own) {
          this.standIns.push({ owner, key, own, descriptor: { configurable: true, value: rememberArray(owner, key) } });
        }
      }
    }
  }

  /** A motor or an axis is a view of its joint, and a model of its surface, and ends with it. */
  private follow(value: unknown): unknown {
    const isView = value instanceof Motor || value instanceof JointAxes || value instanceof JointAxis || value instanceof Embedding;
    if (isView && !this.standIns.some(({ owner }) => owner === value)) this.read(value);
    return value;
  }
}
