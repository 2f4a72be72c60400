// The skin of a surface: how its vertices follow the joints of a skeleton. The Skins table has a block for each, which is a Skin, two Motions and a
// Binding for each vertex. The bridge keeps the poses and writes all of this from them, so none of it is state.
import { add, mul } from '../math/vector';
import { itemAt, strideOf, table, TableId } from '../memory/tables';
import { Place } from './place';

/** Its size is a multiple of 16 bytes. */
@unmanaged
export class Skin {
  /** Per second, of the motion of its vertices relative to the skin. */
  damping: f64;
  deformable: i32;
  vertices: i32;
  joints: i32;
  hasBackstop: i32;
  /** In this tick: the pose changes. */
  isMoving: i32;
  /** In this tick: it has been turned at once, and its limbs have yet to follow. */
  isTurning: i32;

  /** From the pose at the start of this tick to that at its end. */
  @inline
  get tickMotion(): Motion {
    return changetype<Motion>(changetype<usize>(this) + strideOf<Skin>());
  }

  /** From the pose at which the world is drawn to the last that was given. */
  @inline
  get drawnMotion(): Motion {
    return changetype<Motion>(this.tickMotion.matrices + JOINT_BYTES * this.joints);
  }

  @inline
  bindingOf(vertex: i32): Binding {
    return itemAt<Binding>(this.drawnMotion.matrices + JOINT_BYTES * this.joints, vertex);
  }
}

/** Two matrices of four columns. */
const JOINT_BYTES: usize = 128;

/** An origin near the surface. Two matrices for each joint follow it: one that gives a vertex's first place from there, and one that gives its travel. */
@unmanaged
export class Motion extends Place {
  @inline
  get matrices(): usize {
    return changetype<usize>(this) + 32;
  }
}

@unmanaged
export class Binding {
  /** xyz: the vertex, from the middle of the mesh. w: the furthest that it may be from its skinned place. */
  position: v128;
  /** xyz: its unit normal, or zero. w: the furthest that it may be behind its skinned place. */
  normal: v128;
  /** They sum to 1, and those that are 0 come last. */
  weights: v128;
  /** Four places among the joints of a Motion, of 16 bits each. */
  joints: u64;
  node: i32;
}

/** What a Motion does to one vertex. */
@unmanaged
export class Skinned {
  place: v128;
  travel: v128;
  normal: v128;
  normalChange: v128;
}

/** `offset` is in bytes. */
// @inline
export function skinAt(offset: usize): Skin {
  return changetype<Skin>(table(TableId.Skins).base + offset);
}

/** Linear blend skinning. */
// @inline
export function skinVertex(binding: Binding, motion: Motion, skinned: Skinned): void {
  const position = binding.position;
  const normal = binding.normal;
  let place = f32x4.splat(0);
  let travel = place;
  let turned = place;
  let change = place;
  for (let i: usize = 0; i < 4; i++) {
    const weight = load<f32>(changetype<usize>(binding) + 4 * i, offsetof<Binding>('weights'));
    if (weight == 0) break;
    const matrices = motion.matrices + JOINT_BYTES * load<u16>(changetype<usize>(binding) + 2 * i, offsetof<Binding>('joints'));
    const share = f32x4.splat(weight);
    place = add(place, mul(add(transform(matrices, position), v128.load(matrices, 48)), share));
    travel = add(travel, mul(add(transform(matrices + 64, position), v128.load(matrices, 112)), share));
    turned = add(turned, mul(transform(matrices, normal), share));
    change = add(change, mul(transform(matrices + 64, normal), share));
  }
  skinned.place = place;
  skinned.travel = travel;
  skinned.normal = turned;
  skinned.normalChange = change;
}

/** By the first three columns of a matrix. */
// @inline
function transform(matrix: usize, v: v128): v128 {
  const xy = add(mul(v128.load(matrix), f32x4.shuffle(v, v, 0, 0, 0, 0)), mul(v128.load(matrix, 16), f32x4.shuffle(v, v, 1, 1, 1, 1)));
  return add(xy, mul(v128.load(matrix, 32), f32x4.shuffle(v, v, 2, 2, 2, 2)));
}
