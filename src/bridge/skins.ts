// Writes the blocks of the kernel's Skins table, which ../kernel/state/skin.ts describes.
import type { Vec3 } from '../math/vec3';
import type { Blend, Floats } from './copy';
import { Settings, Skin } from './generated/layout';
import type { Kernel } from './kernel';

/** A pose has this many numbers for each joint: x, y and z of each of the four columns of its matrix. */
export const JOINT_NUMBERS = 12;

const HEADER_BYTES = 32;
const ORIGIN_BYTES = 32;
const JOINT_BYTES = 128;
const BINDING_BYTES = 64;
const NODE_WORD = 14;

/** The offset of the first block. None has the offset 0. */
export const FIRST_SKIN = 16;

export interface PackedVertex {
  /** From the middle of the mesh. */
  position: Vec3;
  normal: Vec3;
  maxDistance: number;
  backstop: number;
  /** Up to four, heaviest first. `joint` is a place in a pose. */
  influences: readonly { joint: number; weight: number }[];
}

export function packBindings(vertices: readonly PackedVertex[]): Int32Array {
  const f32 = new Float32Array((vertices.length * BINDING_BYTES) / 4);
  const u16 = new Uint16Array(f32.buffer);
  vertices.forEach(({ position, normal, maxDistance, backstop, influences }, vertex) => {
    f32.set([position.x, position.y, position.z, maxDistance, normal.x, normal.y, normal.z, backstop], 16 * vertex);
    influences.forEach(({ joint, weight }, i) => {
      f32[16 * vertex + 8 + i] = weight;
      u16[32 * vertex + 24 + i] = joint;
    });
  });
  return new Int32Array(f32.buffer);
}

/** What the kernel needs of a skin at rest. */
export interface PackedSkin {
  readonly bindings: Int32Array;
  readonly joints: number;
  readonly hasBackstop: boolean;
  /** The middle of the mesh, and the joint that carries it to the origin of a motion. */
  readonly middle: Vec3;
  readonly root: number;
}

export const bytesOfSkin = ({ joints, bindings }: PackedSkin): number => HEADER_BYTES + 2 * (ORIGIN_BYTES + JOINT_BYTES * joints) + bindings.byteLength;

/** One skin's block. */
export class SkinBlock {
  constructor(
    private readonly kernel: Kernel,
    readonly offset: number,
    private readonly packed: PackedSkin,
    deformable: number,
    nodes: readonly number[],
  ) {
    const { skins, deformables } = kernel;
    deformables.set(deformable, 'skin', offset);
    const fields = { deformable, vertices: nodes.length, joints: packed.joints, hasBackstop: Number(packed.hasBackstop) };
    for (const [field, value] of Object.entries(fields)) skins.set(offset, field as keyof typeof fields, value);
    const { i32 } = skins.heap;
    const first = this.motionAt(2) >>> 2;
    i32.set(packed.bindings, first);
    nodes.forEach((node, vertex) => (i32[first + 16 * vertex + NODE_WORD] = node));
  }

  /** Has the next tick take the skin from one pose to another. */
  steer(from: Float64Array, to: Float64Array, isMoving: boolean, isTurning: boolean, { damping }: { damping: number }): void {
    const { skins, call } = this.kernel;
    this.writeMotion(this.motionAt(0), from, to);
    skins.heap.f64[(skins.addressOf(this.offset) + Skin.damping) >>> 3] = damping;
    skins.set(this.offset, 'isMoving', Number(isMoving));
    skins.set(this.offset, 'isTurning', Number(isTurning));
    call.steerSkin(this.offset);
  }

  /** Writes where each of `vertices` is drawn, if the world is drawn at one pose and the skin at another. */
  draw(from: Float64Array, to: Float64Array, blend: Blend, vertices: Int32Array, out: Floats): void {
    const { skins, settings, call } = this.kernel;
    this.writeMotion(this.motionAt(1), from, to);
    settings.heap.f64[(settings.addressOf() + Settings.alpha) >>> 3] = blend.alpha;
    const quads = call.drawSkin(this.offset) >>> 2;
    const { f32, f64 } = skins.heap;
    const origin = this.motionAt(1) >>> 3;
    for (let i = 0; i < vertices.length; i++) {
      const lane = quads + 16 * (vertices[i] >> 2) + (vertices[i] & 3);
      for (let axis = 0; axis < 3; axis++) out[3 * i + axis] = f64[origin + axis] + f32[lane + 4 * axis];
    }
  }

  private motionAt(index: number): number {
    return this.kernel.skins.addressOf(this.offset) + HEADER_BYTES + index * (ORIGIN_BYTES + JOINT_BYTES * this.packed.joints);
  }

  /** The differences are taken here in double precision, so the kernel is as exact far from the world's origin as near it. */
  private writeMotion(address: number, from: Float64Array, to: Float64Array): void {
    const { f32, f64 } = this.kernel.skins.heap;
    const { joints, middle, root } = this.packed;
    const { x, y, z } = middle;
    for (let axis = 0; axis < 3; axis++) {
      const base = JOINT_NUMBERS * root + axis;
      const origin = (f64[(address >>> 3) + axis] = to[base] * x + to[base + 3] * y + to[base + 6] * z + to[base + 9]);
      for (let joint = 0, at = ((address + ORIGIN_BYTES) >>> 2) + axis, i = axis; joint < joints; joint++, at += JOINT_BYTES / 4, i += JOINT_NUMBERS) {
        for (let column = 0; column < 3; column++) {
          f32[at + 4 * column] = from[i + 3 * column];
          f32[at + 16 + 4 * column] = to[i + 3 * column] - from[i + 3 * column];
        }
        const first = from[i] * x + from[i + 3] * y + from[i + 6] * z + from[i + 9];
        f32[at + 12] = first - origin;
        f32[at + 28] = to[i] * x + to[i + 3] * y + to[i + 6] * z + to[i + 9] - first;
      }
    }
  }
}
