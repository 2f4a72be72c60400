// The records of a deformable's cooked data.
//
// Its vertices are interleaved in quads: with Q quads, vertex v is lane v / Q of quad v % Q. In a regular mesh the link
// from v to u then has siblings from v + Q to u + Q and so on, and the four are solved with no gathering at all.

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
  // Only a Route reads these.
  links: v128;
  parents: v128;
  earlier: v128;
}

/** One lane of a Tethers record. Routes refer to each other by their offsets in the cooked data. */
@unmanaged
export class Route {
  @inline
  floatAt(field: usize): f32 {
    return load<f32>(changetype<usize>(this) + field);
  }

  @inline
  get pin(): i32 {
    return load<i32>(changetype<usize>(this));
  }

  @inline
  get length(): f32 {
    return this.floatAt(offsetof<Tethers>('length'));
  }

  /** Its own vertex is a pin, which has a length below 0 for a sign. */
  @inline
  get isOfPin(): bool {
    return this.length < 0;
  }

  @inline
  get compliance(): f32 {
    return this.floatAt(offsetof<Tethers>('compliance'));
  }

  @inline
  addLoad(newtons: f32): void {
    store<f32>(changetype<usize>(this), this.floatAt(offsetof<Tethers>('load')) + newtons, offsetof<Tethers>('load'));
  }

  /** The first link on the way to its pin, or NONE. */
  @inline
  get link(): i32 {
    return load<i32>(changetype<usize>(this), offsetof<Tethers>('links'));
  }

  /** The route of the vertex behind that link, or 0. */
  @inline
  get parent(): usize {
    return load<usize>(changetype<usize>(this), offsetof<Tethers>('parents'));
  }

  /** The route that was found before it, or 0. */
  @inline
  get earlier(): usize {
    return load<usize>(changetype<usize>(this), offsetof<Tethers>('earlier'));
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
