// The record of a collider: one shape of a body.
import { Matrix } from '../math/rotation';
import { narrowed, withW } from '../math/vector';
import { threadLocal } from '../memory/parallel';
import { clearBytes } from '../memory/scratch';
import { itemAt, recordAt, TableId } from '../memory/tables';
import { Box } from './box';
import { nodeAt, traitsAt } from './node';
import { Place } from './place';

export enum ShapeType {
  Sphere,
  Box,
  Capsule,
  Plane,
  /** A deformable's proxy in the broad phase: the box round its triangles. */
  Proxy,
  /** A box round a shape that only the bridge knows. */
  Custom,
  /** A part of a custom pair that is a set of contact points with one normal, v. It acts as a plane that touches the second shape of its pair. */
  Contact,
  Mesh,
  HeightField,
  // From here on they are convex, and each has a file in ../geometry/convex/.
  /** One triangle of a mesh. Its `solidU`, `solidV` and `solidW` are its corners, from its centre, and its `form` is its normal. */
  Triangle,
  Hull,
  /** A cylinder or a cone. */
  Frustum,
  TaperedCapsule,
  Ellipsoid,
}

/** Whether a type is convex and no rounded box, so that only the general routines know it. */
// @inline
export function isGeneral(type: i32): bool {
  return type >= ShapeType.Triangle;
}

/** Metres: the least half extent that is given to a shape with no thickness. */
const POINT_EXTENT: f32 = 0.005;

/** One shape of a body, placed in the world. The bridge writes `type`, its material, `formX` to `sensor`, and `localX` to `flowZ`. */
@unmanaged
export class Collider extends Place {
  type: i32;
  body: i32;
  // An f32 copy of the axes and half extents below, so that the narrow phase reads only two cache lines.
  solidU: v128;
  solidV: v128;
  solidW: v128;
  /** w: the radius. */
  solidHalf: v128;
  /** The square root of its friction, and its restitution. */
  sqrtFriction: f32;
  restitution: f32;
  /** 1 if it has no friction against another collider with this flag. The bridge writes this too. */
  isFrictionless: i32;
  nextOfBody: i32;
  // What the broad phase reads.
  /** Its leaf in the tree. */
  leaf: i32;
  /** For a part (see ./parent-pairs.ts): the collider that it stands for. */
  owner: i32;
  /** Metres that its leaf has been shifted since it was inserted in the tree. */
  drift: f32;
  /** Set while the particle that is looking for pairs already has one with it. */
  isPaired: bool;
  /** Its leaf has changed, and its pairs have not yet been updated. */
  hasMoved: bool;
  /** It is dynamic and has no pairs yet, and will search for them by itself. */
  isUnpaired: bool;
  /** For a part, while its parent pair is updated: no new part has reused its record. */
  isOrphan: bool;
  pairedLow: v128;
  pairedHigh: v128;
  /** The dimensions of a shape that is no rounded box. Its file says what they are. */
  formX: f32;
  formY: f32;
  formZ: f32;
  /** The address of its cooked Hull or TriangleMesh. */
  geometry: usize;
  /** Metres, for such a shape: the radii of the spheres about its centre that fit in it and round it. */
  innerRadius: f32;
  outerRadius: f32;
  /** Its place among the shapes of its body. */
  index: i32;
  /** 0 if it is solid. Otherwise the shapes of a body that share this number are one sensor. */
  sensor: i32;
  // The shape's own axes u, v and w, in the world's frame.
  ux: f64;
  uy: f64;
  uz: f64;
  vx: f64;
  vy: f64;
  vz: f64;
  wx: f64;
  wy: f64;
  wz: f64;
  // Its pose in the body's frame, from the body's node.
  localX: f64;
  localY: f64;
  localZ: f64;
  rotationX: f64;
  rotationY: f64;
  rotationZ: f64;
  rotationW: f64;
  /** A sphere, box or capsule is a box of these half extents, grown by `radius` on every side. Any other shape fits in that box. */
  halfX: f64;
  halfY: f64;
  halfZ: f64;
  radius: f64;
  layer: u32;
  mask: u32;
  /** See ./mixing.ts. */
  mixRules: i32;
  /** The most torque against rolling, over the normal force × the radius of what rolls. */
  rollingResistance: f32;
  /** The velocity of its surface, in its body's frame. See ./surface.ts. */
  surfaceX: f32;
  surfaceY: f32;
  surfaceZ: f32;
  /** The side from which it is solid, as a unit vector in its body's frame. Zero if it is solid from all sides. */
  oneWayX: f32;
  oneWayY: f32;
  oneWayZ: f32;
  /** Kilograms per cubic metre, or 0 unless it is a fluid. A fluid is also a sensor. */
  fluidDensity: f32;
  /** Per second. */
  fluidDrag: f32;
  /** The velocity of the fluid's current, along the world's axes. */
  flowX: f32;
  flowY: f32;
  flowZ: f32;
  /** Its record in the Materials table. The bridge writes this too. */
  material: i32;
  /** See ../solver/joint-space/weights.ts. */
  weight: f32;
  angularWeight: f32;
  /** Its body's centre of mass is well inside it. That point does not swing through a thin wall as the body spins, so it tells which side the shape is on. */
  holdsCentreOfMass: bool;

  /**
   * The points of a ShapeType.Contact, which overlay the fields from `wx` on. xyz: a point of the first shape, relative to its centre. w: the
   * point's separation, minus its height above the plane.
   */
  @inline
  get points(): usize {
    return changetype<usize>(this) + offsetof<Collider>('wx');
  }

  @inline
  get pointCount(): i32 {
    return this.nextOfBody;
  }

  set pointCount(count: i32) {
    this.nextOfBody = count;
  }

  /** A plane or a contact. */
  @inline
  get isFlat(): bool {
    return this.type == ShapeType.Plane || this.type == ShapeType.Contact;
  }

  /** A mesh or a height field. */
  @inline
  get isMesh(): bool {
    return this.type == ShapeType.Mesh || this.type == ShapeType.HeightField;
  }

  /** `solidU` to `solidW`. */
  @inline
  get solidAxes(): Matrix {
    return changetype<Matrix>(changetype<usize>(this) + offsetof<Collider>('solidU'));
  }

  /** `formX` to `geometry`. */
  @inline
  get form(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Collider>('formX'));
  }

  @inline
  setForm(form: v128): void {
    v128.store(changetype<usize>(this), form, offsetof<Collider>('formX'));
  }

  /** Its least half extent. A ray's point gets a small one, as a scale for tolerances. */
  get minExtent(): f32 {
    if (this.type >= ShapeType.Mesh) return this.innerRadius;
    const minExtent = this.radius + min(this.halfX, min(this.halfY, this.halfZ));
    return this.type == ShapeType.Plane ? Infinity : minExtent > 0 ? (minExtent as f32) : POINT_EXTENT;
  }

  /** The box for which its pairs were found. The fat box of its leaf contains this. */
  @inline
  get paired(): Box {
    return changetype<Box>(changetype<usize>(this) + offsetof<Collider>('pairedLow'));
  }

  /** Takes its axes from three Places, and their f32 copies. */
  @inline
  setAxes(axes: usize, u: v128, v: v128, w: v128): void {
    const own = changetype<usize>(this) + offsetof<Collider>('ux');
    for (let axis = 0; axis < 3; axis++) {
      v128.store(own + 24 * axis, v128.load(axes + 24 * axis));
      itemAt<Place>(own, axis).z = itemAt<Place>(axes, axis).z;
    }
    this.solidU = u;
    this.solidV = v;
    this.solidW = w;
    this.solidHalf = withW(narrowed(this.halfX, this.halfY, this.halfZ), this.radius as f32);
  }

  /** Refreshes the f32 copy. Call it after the axes or the size have changed. */
  narrow(): void {
    this.solidU = narrowed(this.ux, this.uy, this.uz);
    this.solidV = narrowed(this.vx, this.vy, this.vz);
    this.solidW = narrowed(this.wx, this.wy, this.wz);
    this.solidHalf = withW(narrowed(this.halfX, this.halfY, this.halfZ), this.radius as f32);
  }
}

// @inline
export function colliderAt(id: i32): Collider {
  return recordAt<Collider>(TableId.Colliders, id);
}

const SPHERE = memory.data(offsetof<Collider>() + 16, 16);

/** A temporary sphere collider for a particle, valid until the next call. */
export function sphereOf(particle: i32): Collider {
  const sphere = changetype<Collider>(threadLocal(SPHERE));
  clearBytes(threadLocal(SPHERE), offsetof<Collider>());
  sphere.x = nodeAt(particle).x;
  sphere.y = nodeAt(particle).y;
  sphere.z = nodeAt(particle).z;
  sphere.ux = sphere.vy = sphere.wz = 1;
  sphere.radius = traitsAt(particle).radius;
  sphere.sqrtFriction = nodeAt(particle).sqrtFriction;
  sphere.restitution = nodeAt(particle).restitution;
  sphere.mixRules = traitsAt(particle).mixRules;
  sphere.narrow();
  return sphere;
}
