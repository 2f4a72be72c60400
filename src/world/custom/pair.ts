import { outOfRange } from '../../input/checks';
import type { Kernel } from '../../bridge/kernel';
import { limits } from '../../input/limits';
import type { CustomShape, PairShape, ShapePair } from './types';

export const blankVector = () => ({ x: 0.5, y: 0.5, z: 0.5 });

/** The one pair that a world shows its colliders. */
export class Pair implements ShapePair {
  a!: PairShape | CustomShape;
  b!: PairShape | CustomShape;
  readonly position = blankVector();
  readonly axes = [blankVector(), blankVector(), blankVector()] as const;
  readonly travel = blankVector();
  readonly extent = blankVector();
  margin = 0.5;
  /** In the kernel's order. */
  readonly vectors = [this.position, ...this.axes, this.travel, this.extent];
  /** While a collider runs. */
  asking: Kernel | null = null;

  addContact(x: number, y: number, z: number, normalX: number, normalY: number, normalZ: number, gap: number): void {
    const length = Math.abs(normalX) + Math.abs(normalY) + Math.abs(normalZ);
    this.check('addContact', Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(gap) + length, 'the normal', length);
    this.asking?.call.addContact(x, y, z, normalX, normalY, normalZ, gap);
  }

  addBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): void {
    this.check('addBox', Math.max(-minX, -minY, -minZ, maxX, maxY, maxZ), 'each edge', Math.min(maxX - minX, maxY - minY, maxZ - minZ));
    this.asking?.call.addBox(minX, minY, minZ, maxX, maxY, maxZ);
  }

  private check(call: string, largest: number, field: string, size: number): void {
    if (!(largest < 10 * limits.coordinate)) throw outOfRange(call, 'each number', 'within the world', largest);
    if (!(size > 1e-100)) throw outOfRange(call, field, 'longer than 0', size);
  }
}
