/** Binds cloth to the joints of a skeleton. Each vertex then has a skinned place, which `pose` moves. */
export interface SkinOptions {
  /** Four joints for each vertex, as in glTF. Each is the place of a matrix in a pose. */
  joints: ArrayLike<number>;
  /** The weight of each of those. A vertex's weights are scaled to sum to 1. */
  weights: ArrayLike<number>;
  /** Metres that a vertex may be from its skinned place: one number, or one for each vertex. 0 pins it to the skin. Default: `Infinity`. */
  maxDistance?: number | ArrayLike<number>;
  /** Metres that a vertex may be behind its skinned place, along the mesh's normal: one number, or one for each vertex. Default: `Infinity`. */
  backstop?: number | ArrayLike<number>;
}

/** The `skin` of {@link World.addSurface}. */
export interface SurfaceSkinOptions extends SkinOptions {
  /** x, y and z of each vertex, as the matrices of a pose take them. Default: where the particles are. */
  vertices?: ArrayLike<number>;
  /** The matrix of every joint until the first pose: 16 numbers, by columns. Default: the identity. */
  matrix?: ArrayLike<number>;
}

/** The options of {@link Surface.pose}. */
export interface PoseOptions {
  /** Whether the cloth goes there at once, with its folds and its speed. Default: true for the first pose, and then false. */
  teleport?: boolean;
}
