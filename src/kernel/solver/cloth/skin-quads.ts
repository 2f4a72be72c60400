// The limits that a skin sets on its vertices, four at a time.
// A vertex stays in a ball round its skinned place, and in front of a plane behind that. The skin moves in a straight line through a tick.
import { allW, dotLanes } from '../../math/lanes';
import { add, div, greater, lesser, mul, splat, sub, xOf, yOf, zero, zOf } from '../../math/vector';
import { Vectors } from '../../math/wide';
import { take, takeArray } from '../../memory/scratch';
import { itemAt } from '../../memory/tables';
import { ENDLESS, Quad } from '../../state/cooked';
import { nodeAt } from '../../state/node';
import { Binding, Motion, Skin, Skinned, skinVertex } from '../../state/skin';
import { fillQuad } from './quads';

/** Each of these is a Quad. */
@unmanaged
class SkinQuad {
  /** xyz: where each vertex starts, from the origin of the Motion. w: its radius, or −ENDLESS unless it is free. */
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
  /** Room for an Overlap for each quad, if it has limbs. */
  overlaps: usize;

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
  work.quads = take(SKIN_QUAD_BYTES * quads);
  work.predictions = predictions;
  return work;
}

const LANES = memory.data(4 * offsetof<Skinned>(), 16);

/**
 * Skins the vertices. The predictions hold where they start, from a point that is `shift` from the origin of the Motion. Vertex v of quad q and lane l
 * is l × `perLane` + q × `perQuad`.
 */
export function fillSkinQuads(work: SkinWork, shift: v128, perLane: i32, perQuad: i32): void {
  const skin = work.skin;
  const bindings = changetype<usize>(skin.bindingOf(0));
  const last = skin.vertices - 1;
  for (let i = 0; i < work.count; i++) {
    // A lane with no vertex repeats the last. It has no inverse mass, so nothing moves it.
    const a = itemAt<Binding>(bindings, min(i * perQuad, last));
    const b = itemAt<Binding>(bindings, min(i * perQuad + perLane, last));
    const c = itemAt<Binding>(bindings, min(i * perQuad + 2 * perLane, last));
    const d = itemAt<Binding>(bindings, min(i * perQuad + 3 * perLane, last));
    skinVertex(a, work.motion, itemAt<Skinned>(LANES, 0));
    skinVertex(b, work.motion, itemAt<Skinned>(LANES, 1));
    skinVertex(c, work.motion, itemAt<Skinned>(LANES, 2));
    skinVertex(d, work.motion, itemAt<Skinned>(LANES, 3));
    const quad = work.quadAt(i);
    const starts = itemAt<Quad>(work.predictions, i);
    const isFree = f32x4.gt(starts.w, zero());
    quad.start.x = add(starts.x, splat(xOf(shift)));
    quad.start.y = add(starts.y, splat(yOf(shift)));
    quad.start.z = add(starts.z, splat(zOf(shift)));
    quad.start.w = v128.bitselect(f32x4(nodeAt(a.node).radius, nodeAt(b.node).radius, nodeAt(c.node).radius, nodeAt(d.node).radius), splat(-ENDLESS), isFree);
    transpose(quad.gap, offsetof<Skinned>('place'));
    quad.gap.x = sub(quad.start.x, quad.gap.x);
    quad.gap.y = sub(quad.start.y, quad.gap.y);
    quad.gap.z = sub(quad.start.z, quad.gap.z);
    quad.gap.w = v128.bitselect(allW(a.position, b.position, c.position, d.position), splat(ENDLESS), isFree);
    transpose(quad.travel, offsetof<Skinned>('travel'));
    quad.travel.w = v128.and(i32x4(a.node, b.node, c.node, d.node), isFree);
    if (!skin.hasBackstop) continue;
    transpose(quad.normal, offsetof<Skinned>('normal'));
    transpose(quad.turn, offsetof<Skinned>('normalChange'));
    normalize(changetype<Vectors>(quad.normal), changetype<Vectors>(quad.turn));
    quad.normal.w = v128.bitselect(allW(a.normal, b.normal, c.normal, d.normal), splat(ENDLESS), isFree);
  }
}

// @inline
function transpose(quad: Quad, field: usize): void {
  const stride = offsetof<Skinned>();
  fillQuad(quad, v128.load(LANES + field), v128.load(LANES + stride + field), v128.load(LANES + 2 * stride + field), v128.load(LANES + 3 * stride + field));
}

/** Gives normals the length 1 before and after their change. A blend of rotations shrinks them, and a pose may scale them. */
// @inline
function normalize(first: Vectors, change: Vectors): void {
  const last = change.addScaled(first, splat(1));
  first.setScaled(first, div(splat(1), greater(f32x4.sqrt(first.dot(first)), splat(1e-18))));
  last.setScaled(last, div(splat(1), greater(f32x4.sqrt(last.dot(last)), splat(1e-18)))).addScaled(first, splat(-1));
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
