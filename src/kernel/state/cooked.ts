// The records of a deformable's cooked data.
//
// Its vertices are interleaved in quads: with Q quads, vertex v is lane v / Q of quad v % Q. In a regular mesh the link
// from v to u then has siblings from v + Q to u + Q and so on, and the four are solved with no gathering at all.
import { NONE } from '../memory/tables';

/** A length that nothing reaches, and whose square is still finite. */
export const ENDLESS: f32 = 1e18;

/** The vertices of a tetrahedron or a triangle. In a segment, `c` repeats `b`. A triangle's `d` has a bit for each corner from which a sharp edge runs. */
@unmanaged
export class Cell {
  a: i32;
  b: i32;
  c: i32;
  d: i32;

  @inline
  corner(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + 4 * index);
  }
}

/** One vector for each of four vertices. */
@unmanaged
export class Quad {
  x: v128;
  y: v128;
  z: v128;
  w: v128;
}

/** Up to four links between two quads, as a substep needs them. */
@unmanaged
export class LinkBatch {
  /** Byte offsets into an array of quads. `b` is shifted by 4 for each lane that its ends lie beside those of `a`. */
  a: usize;
  b: usize;
  /** From `b` to `a`, at the start of the tick. */
  x: v128;
  y: v128;
  z: v128;
  /** The rest length, including its compensation. */
  restLength: v128;
  /** 1 / (wa + wb + softness). */
  mass: v128;
  /** The fraction of its compression that one pass corrects: 0 for a slack link. */
  compressionShare: v128;
  /** During a tick, the sum of λ. After it, the tension. */
  lambdaSum: v128;

  /** One component, 0 to 2, of the vectors from `b` to `a`, once the vertices have moved by an array of quads. */
  @inline
  span(offsets: usize, axis: usize): v128 {
    const moved = f32x4.sub(v128.load(offsets + this.a + 16 * axis), v128.load(offsets + this.b + 16 * axis));
    return f32x4.add(v128.load(changetype<usize>(this) + 16 * axis, offsetof<LinkBatch>('x')), moved);
  }
}

/** The cold data of a LinkBatch, which is read once a tick. */
@unmanaged
export class LinkBatchCold {
  /** ENDLESS in an empty lane. */
  restLength: v128;
  compliance: v128;
}

/** The tethers (long-range attachments) from each vertex of a quad to one pin. */
@unmanaged
export class Tethers {
  pins: v128;
  /** Metres over the surface at rest. */
  length: v128;
  /** The compliance of that path, in metres per newton. */
  compliance: v128;
  /** Metres of rest-length compensation (see ../solver/links/compensation.ts). */
  compensation: v128;
  /** Newtons, as a mean over the last tick. */
  load: v128;
}

export const NO_ROUTE = -1;

/** The way over the surface from a vertex to a pin. Its index is 2 × the vertex, plus 1 for the further of its two pins. */
@unmanaged
export class Route {
  /** NONE if there is no such way. */
  pin: i32;
  /** As those of its tether. */
  length: f32;
  compliance: f32;
  /** The first link on the way, or NONE. */
  link: i32;
  /** The route of the vertex behind that link, or NO_ROUTE. */
  parent: i32;
  /** The offset of its tether's `load` in the cooked data. */
  loadAt: usize;
  /** Two routes beside its parent that take shares of its load, or NO_ROUTE. */
  left: i32;
  right: i32;
  leftShare: f32;
  rightShare: f32;

  /** Its own vertex is the pin, so it has no tether. */
  @inline
  get isOfPin(): bool {
    return this.pin != NONE && this.link == NONE && this.parent == NO_ROUTE;
  }
}

/** A bending element. It resists Σ weight × position over its vertices, which is 0 where they lie flat or in line. */
@unmanaged
export class Bend extends Cell {
  weights: v128;
  /** Its share of the bending stiffness. */
  stiffness: f32;
  /** The length of that sum at rest, with the sign of its side. */
  rest: f32;
  /** In this tick: its row of L·D·Lᵀ, with 1 / D. */
  pivot: f32;
  lower: f32;
  lowest: f32;
  /** Its first two vertices are the last two of the one before. */
  follows: bool;
}

/** Four tetrahedra. Volumes are six times the true ones. */
@unmanaged
export class TetBlock {
  /** Byte offsets into an array of vertices. */
  a: v128;
  b: v128;
  c: v128;
  d: v128;
  rest: v128;
  /** The volume in the last substep before this block was solved, and what solving it added. */
  lastVolume: v128;
  addedVolume: v128;
  /** 1 over the number of lanes that share a vertex with it. */
  splitFactor: v128;
  /** Its shape matrix: the products of the gradients at its last three corners at rest, over its volume. */
  bb: v128;
  cc: v128;
  dd: v128;
  bc: v128;
  cd: v128;
  bd: v128;
}
