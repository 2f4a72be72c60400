import type { Vec3, Vec3Like } from '../../math/vec3';

/** A box along the axes of a shape, in metres. */
export interface Bounds {
  /** Its least corner. */
  min: Vec3Like;
  /** Its greatest corner. */
  max: Vec3Like;
}

/**
 * A shape of your own. It may be any object, and is kept as it is. Give it `distance` or `collide`, or give
 * {@link World.setCollider} its `name`. They run inside a tick or a query, and may not use the world.
 */
export interface CustomShape {
  /** Its kind. */
  readonly type: 'custom';
  /** What errors and {@link World.setCollider} call it. Default: `'custom'`. */
  readonly name?: string;
  /** All of it lies within these. They may be infinite. */
  readonly bounds: Bounds;
  /** Metres from a point in its frame to its surface, negative inside. It is asked beyond its bounds too. */
  distance?(x: number, y: number, z: number): number;
  /** Its collider against every shape. It is the pair's `a`. */
  collide?(pair: ShapePair): void;
  /** What a {@link Hit} on it has as `part`, given the point and the normal in its frame. */
  partAt?(point: Vec3, normal: Vec3): unknown;
  /** For a shape that can change: call `changed` with the place of each change, which wakes what is there. Return a function that stops that. */
  watch?(changed: (place: Bounds) => void): () => void;
  /**
   * For a shape that can change: all that can, which then takes part in snapshots, the hash, files and bytes. Equal shapes must give equal data.
   * The world copies it, except for the parts that are frozen, so a large state should keep and return again those that have not changed.
   */
  saveState?(): ShapeState;
  /** Takes what `saveState` gave, frozen, and tells its watchers what has changed. It may come from a stranger's file, so throw if it is not valid. */
  loadState?(state: ShapeState): void;
}

/** What can change about a {@link CustomShape}, as plain data, at most 32 levels deep. */
export type ShapeState = number | string | boolean | null | readonly ShapeState[] | { readonly [key: string]: ShapeState };

/** A vector of a {@link ShapePair}. */
export interface PairVector {
  /** Along the x axis of `a`. */
  readonly x: number;
  /** Along its y axis. */
  readonly y: number;
  /** Along its z axis. */
  readonly z: number;
}

/** A built-in shape, as a collider sees it: a box that is grown by a radius. A particle is a sphere, and a plane is solid below its y = 0. */
export interface PairShape {
  /** Its kind. `'cloth'` is the box round a whole surface or solid rope, whose particles come on their own too. It comes only to a shape's own `collide`, and meets only what `addBox` gives. A `'convex'` is any other convex shape, and a `'mesh'` is a mesh or a height field: for those, the box is one that holds it. */
  readonly type: 'sphere' | 'box' | 'capsule' | 'plane' | 'cloth' | 'convex' | 'mesh';
  /** Metres. It is 0 for a box, and for the sphere that stands for a ray. */
  readonly radius: number;
  /** Half the edges of the box, in metres. A capsule's has only y. */
  readonly half: PairVector;
}

/** Two shapes that are near each other, seen in the frame of `a`. It is reused, and holds only during the call. */
export interface ShapePair {
  /** The first shape. */
  readonly a: PairShape | CustomShape;
  /** The second. */
  readonly b: PairShape | CustomShape;
  /** The centre of the box of `b`, in metres. Unless it is a hull or a mesh, that is its origin. */
  readonly position: PairVector;
  /** The x, y and z axes of `b`. */
  readonly axes: readonly [PairVector, PairVector, PairVector];
  /** Half the edges of a box round `b`, about that centre, in metres. */
  readonly extent: PairVector;
  /** How far `b` is about to move, in this tick or this cast, in metres. */
  readonly travel: PairVector;
  /** Metres by which it may stray from that path. */
  readonly margin: number;
  /** Gives a point on the surface of `a`, the normal out of `a` there, and the metres along that to `b`: negative for an overlap. Give those within `margin` of the path too. */
  addContact(x: number, y: number, z: number, normalX: number, normalY: number, normalZ: number, gap: number): void;
  /** Gives a solid box of `a`, by its corners. The engine finds its contacts. Boxes may overlap. */
  addBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): void;
}

/** Says where two shapes touch, by calling `addContact` or `addBox` any number of times. */
export type Collider = (pair: ShapePair) => void;
