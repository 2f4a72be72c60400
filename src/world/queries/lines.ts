// Checks of the origins and directions of queries. A game may make thousands a frame, and the usual checks make a Vec3
// and the name of every number. So they are called only when a quick look finds something wrong.
import { isList, outOfRange, wrongType } from '../../input/checks';
import { limits } from '../../input/limits';
import { coordinate, finite } from '../../input/quantities';
import { direction as checkDirection } from '../../math/quat';
import { point } from '../../math/vectors';

const line = /* @__PURE__ */ new Float64Array(6);

const isCoordinate = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= limits.coordinate;

function copyVector(value: unknown, to: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const parts = value as Record<string | number, unknown>;
  const isArray = Array.isArray(value) && value.length === 3;
  const x = isArray ? parts[0] : parts.x;
  const y = isArray ? parts[1] : parts.y;
  const z = isArray ? parts[2] : parts.z;
  if (!isCoordinate(x) || !isCoordinate(y) || !isCoordinate(z)) return false;
  line[to] = x;
  line[to + 1] = y;
  line[to + 2] = z;
  return true;
}

/** The six numbers last until the next call. */
export function readLine(origin: unknown, direction: unknown, call: string): Float64Array {
  if (!copyVector(origin, 0)) copyVector(point(origin, call, 'origin'), 0);
  if (!copyVector(direction, 3) || (line[3] === 0 && line[4] === 0 && line[5] === 0)) copyVector(checkDirection(direction, call, 'direction'), 3);
  return line;
}

export function assertRays(rays: unknown, call: string): asserts rays is ArrayLike<number> {
  if (!isList(rays)) throw wrongType(call, 'rays', 'an array of numbers', rays);
  if (rays.length % 6 !== 0) throw outOfRange(call, 'rays', 'six numbers for each ray', rays);
  for (let i = 0; i < rays.length; i++) {
    const part = i % 6;
    if (!isCoordinate(rays[i])) (part < 3 ? coordinate : finite)(rays[i], call, `rays[${i}]`);
    if (part === 5 && rays[i] === 0 && rays[i - 1] === 0 && rays[i - 2] === 0) checkDirection([0, 0, 0], call, `rays[${i - 2}] to rays[${i}]`);
  }
}
