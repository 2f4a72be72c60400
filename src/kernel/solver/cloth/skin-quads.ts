// The limits that a skin sets on its vertices, four at a time.
// A vertex stays in a ball round its skinned place, and in front of a plane behind that. The skin moves in a straight line through a tick.
import { dotLanes } from '../../math/lanes';
import { add, div, lengthOf, lesser, mul, scale, splat, sub, withW, wOf, zero } from '../../math/vector';
import { takeArray, takeZeroed } from '../../memory/scratch';
import { itemAt, NONE } from '../../memory/tables';
import { ENDLESS, Quad } from '../../state/cooked';
import { nodeAt, NodeFlag } from '../../state/node';
import { Binding, Motion, Skin, skinVertex } from '../../state/skin';

/** Each of these is a Quad. */
@unmanaged
export class SkinQuad {
  /** xyz: where each vertex starts, from the origin of the Motion. w: its radius. */
  @inline
  get start(): Quad {
    return itemAt<Quad>(changetype<usize>(this), 0);
  }

  /** xyz: the same, from its first skinned place. w: its freedom, which is the radius of its ball. */
  @inline
  get gap(): Quad {
    return itemAt<Quad>(changetype<usize>(this), 1);
  }

  /** xyz: how far that place moves. w: the bits of the id of its node. */
  @inline
  get travel(): Quad {
    return itemAt<Quad>(changetype<usize>(this), 2);
  }

  /** xyz: the skin's first normal. w: the depth of its backstop. */
  @inline
  get normal(): Quad {
    return itemAt<Quad>(changetype<usize>(this), 3);
  }

  /** xyz: how that normal changes. w: a mask of the vertices that a limb has just pushed. */
  @inline
  get turn(): Quad {
    return itemAt<Quad>(changetype<usize>(this), 4);
  }
}

export const SKIN_QUAD_BYTES: usize = 320;

/** A skin at work on an array of predictions: the offsets of its vertices from their starts, with their inverse masses. */
@unmanaged
export class SkinWork {
  skin: Skin;
  motion: Motion;
  count: i32;
  quads: usize;
  predictions: usize;
  /** Quads: the offsets at the start of the substep, for friction. 0 if there is to be none. */
  offsets: usize;
  /** The share of the Motion that has passed. */
  share: f32;
  /** The first of its Limbs, which ./limbs.ts defines, or 0. */
  limbs: usize;

  @inline
  quadAt(index: i32): SkinQuad {
    return changetype<SkinQuad>(this.quads + SKIN_QUAD_BYTES * index);
  }
}

export function startSkinWork(skin: Skin, motion: Motion, quads: i32, predictions: usize): SkinWork {
  const work = changetype<SkinWork>(takeArray<SkinWork>(1));
  work.skin = skin;
  work.motion = motion;
  work.count = quads;
  work.quads = takeZeroed(SKIN_QUAD_BYTES * quads);
  work.predictions = predictions;
  return work;
}

/** Describes one vertex, which is at `start`. Returns the travel of its skinned place. */
// @inline
export function fillSkinLane(work: SkinWork, place: i32, binding: Binding, start: v128): v128 {
  const node = nodeAt(binding.node);
  const skinned = skinVertex(binding, work.motion);
  const lane = changetype<usize>(work.quadAt(place >> 2)) + 4 * (place & 3);
  const isFree = binding.node != NONE && !node.has(NodeFlag.Fixed | NodeFlag.Disabled);
  setLane(lane, withW(start, node.radius));
  setLane(lane + 64, withW(sub(start, skinned.place), isFree ? wOf(binding.position) : ENDLESS));
  setLane(lane + 128, i32x4.replace_lane(skinned.travel, 3, isFree ? binding.node : NONE));
  if (work.skin.hasBackstop) {
    // A blend of rotations shrinks a normal, and a pose may scale it.
    const first = scale(skinned.normal, 1 / (lengthOf(skinned.normal) + 1e-18));
    const last = add(skinned.normal, skinned.normalChange);
    setLane(lane + 192, withW(first, isFree ? wOf(binding.normal) : ENDLESS));
    setLane(lane + 256, sub(scale(last, 1 / (lengthOf(last) + 1e-18)), first));
  }
  return skinned.travel;
}

// @inline
export function setLane(lane: usize, value: v128): void {
  v128.store32_lane(lane, value, 0);
  v128.store32_lane(lane, value, 1, 16);
  v128.store32_lane(lane, value, 2, 32);
  v128.store32_lane(lane, value, 3, 48);
}

/** The plane comes first. The middle of the ball is in front of it, so the way into the ball never leads back behind it. */
export function limitToSkin(work: SkinWork): void {
  const share = splat(work.share);
  const hasBackstop = work.skin.hasBackstop;
  for (let i = 0, count = work.count; i < count; i++) {
    const quad = work.quadAt(i);
    const vertices = itemAt<Quad>(work.predictions, i);
    let x = sub(add(quad.gap.x, vertices.x), mul(quad.travel.x, share));
    let y = sub(add(quad.gap.y, vertices.y), mul(quad.travel.y, share));
    let z = sub(add(quad.gap.z, vertices.z), mul(quad.travel.z, share));
    quad.turn.w = zero();
    if (hasBackstop) {
      const nx = add(quad.normal.x, mul(quad.turn.x, share));
      const ny = add(quad.normal.y, mul(quad.turn.y, share));
      const nz = add(quad.normal.z, mul(quad.turn.z, share));
      const height = lesser(add(dotLanes(x, y, z, nx, ny, nz), quad.normal.w), zero());
      x = sub(x, mul(nx, height));
      y = sub(y, mul(ny, height));
      z = sub(z, mul(nz, height));
      vertices.x = sub(vertices.x, mul(nx, height));
      vertices.y = sub(vertices.y, mul(ny, height));
      vertices.z = sub(vertices.z, mul(nz, height));
    }
    const squared = dotLanes(x, y, z, x, y, z);
    const freedom = quad.gap.w;
    const isOut = f32x4.gt(squared, mul(freedom, freedom));
    if (!v128.any_true(isOut)) continue;
    const excess = v128.and(sub(splat(1), div(freedom, f32x4.sqrt(squared))), isOut);
    vertices.x = sub(vertices.x, mul(x, excess));
    vertices.y = sub(vertices.y, mul(y, excess));
    vertices.z = sub(vertices.z, mul(z, excess));
  }
}
