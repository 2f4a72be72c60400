// The capsule that is being moved, and the obstacles near it. They are listed once, and every step of the move then measures only those.
// Places are offsets from where the capsule's centre was then.
import { searchColliders } from '../../broadphase/colliders';
import { collidersMeet } from '../../broadphase/filter';
import { distanceTo } from '../../geometry/distance';
import { listTriangles } from '../../geometry/meshes/search';
import { Triangle, TRIANGLE_BYTES } from '../../geometry/meshes/triangle';
import { firstSolid, lastCollision, secondSolid } from '../../geometry/solid';
import { cosineOf } from '../../math/functions';
import { splatW } from '../../math/lanes';
import { Matrix } from '../../math/rotation';
import { add, addScaled, dot, isZero, splat, sub, vector, withoutW, withW, wOf, yOf, zero } from '../../math/vector';
import { resetScratch, scratchTop, take } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { findParts } from '../../narrowphase/custom/ask';
import { PART_BYTES } from '../../narrowphase/custom/parts';
import { separationOf } from '../../narrowphase/shape-cast';
import { Character } from '../../state/character';
import { Collider, colliderAt, ShapeType } from '../../state/collider';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { rigidOf, rigidOfNode } from '../../state/rigid';
import { ONE_WAY_COSINE, oneWayOf } from '../../state/surface';
import { capsuleFromTriangle } from './triangles';

/** In radii: a gap or an overlap of less than this is a touch. */
const TOUCH: f32 = 2e-4;
/** A loose body with less than this share of the character's mass is kicked aside, and is never a step. */
const LIGHT_SHARE: f32 = 0.1;
/** In radii: how far a character may be inside a one-way shape that still holds it. */
const ONE_WAY_DEPTH: f32 = 0.05;

export enum Firmness {
  /** It gives way. The solver moves it, and the character can only stand on top of it. */
  Light,
  /** The same, or it is kinematic and moving. It can be a step, and it stops a character that is in the air. */
  Heavy,
  /** It is the character's own ground, and may move. */
  Ground,
  Static,
}

@unmanaged
export class Obstacle {
  /** What `separationFrom` last found, and where the capsule was. */
  plane: v128;
  place: v128;
  /** A collider, or a part of a custom one. */
  shape: Collider;
  /** Of a mesh. */
  triangle: Triangle | null;
  collider: i32;
  firmness: Firmness;
  next: Obstacle | null;

  @inline
  get body(): i32 {
    return colliderAt(this.collider).body;
  }
}

@unmanaged
export class Mover {
  up: v128;
  /** The half extents of the box in which obstacles are listed, about the capsule's core. */
  margin: f32;
  height: f32;
  /** Half the length of the capsule's core. */
  half: f32;
  radius: f32;
  /** Metres. */
  touch: f32;
  stepHeight: f32;
  /** The cosine of the steepest slope. */
  leastRise: f32;
  body: i32;
  shape: Collider;
  first: Obstacle | null;

  @inline
  isWalkable(normal: v128): bool {
    return dot(normal, this.up) >= this.leastRise;
  }

  /** The part of a vector that is square to `up`. */
  @inline
  level(v: v128): v128 {
    return withoutW(addScaled(v, this.up, -dot(v, this.up)));
  }
}

const MOVER = memory.data(offsetof<Mover>(), 16);

// @inline
export function mover(): Mover {
  return changetype<Mover>(MOVER);
}

/** Whether its body is still one that a controller can move. Its user may have changed it. */
export function isControlled(character: Character): bool {
  const node = nodeAt(character.body);
  const shape = colliderAt(rigidOfNode(node).firstCollider);
  return node.has(NodeFlag.Dynamic) && !node.has(NodeFlag.Disabled) && shape.type == ShapeType.Capsule && shape.nextOfBody == NONE && shape.sensor == 0;
}

/** Starts a move that goes at most `reach` from where the character is, beside a step up or down. It resets the scratch stack. */
export function beginMove(character: Character, reach: f32): Mover {
  const state = mover();
  const shape = colliderAt(rigidOf(character.body).firstCollider);
  state.body = character.body;
  state.shape = shape;
  state.up = withoutW(shape.solidV);
  state.half = yOf(shape.solidHalf);
  state.radius = wOf(shape.solidHalf);
  state.touch = TOUCH * state.radius;
  state.stepHeight = character.stepHeight as f32;
  state.leastRise = (cosineOf(character.maxSlope) - 1e-4) as f32;
  state.margin = reach + state.radius * 1.25;
  state.height = state.half + state.margin + state.stepHeight;
  state.first = null;
  resetScratch();
  searchColliders(shape.x, shape.y, shape.z, state.height, listObstacles, character.body);
  return state;
}

/** The half extents of the box in which obstacles are listed, along three axes. */
// @inline
function extentAlong(axes: Matrix): v128 {
  const state = mover();
  return withoutW(addScaled(splat(state.margin), f32x4.abs(axes.transposedTimes(state.up)), state.height - state.margin));
}

function listObstacles(body: i32, id: i32): void {
  const state = mover();
  const other = colliderAt(id);
  if (other.body == body || other.sensor != 0 || other.type == ShapeType.Proxy || !collidersMeet(state.shape, other)) return;
  if (other.isMesh) {
    const list = listTriangles(other, state.shape, zero(), extentAlong(other.solidAxes), zero());
    for (let at = list, end = scratchTop(); at < end; at += TRIANGLE_BYTES) addObstacle(id, other, changetype<Triangle>(at));
  } else if (other.type == ShapeType.Custom) {
    const parts = findParts(state.shape, other, zero(), state.height - state.half - state.radius);
    for (let at = parts, end = scratchTop(); at < end; at += PART_BYTES) addObstacle(id, changetype<Collider>(at), null);
  } else if (
    other.isFlat ||
    !v128.any_true(
      f32x4.gt(
        f32x4.abs(withoutW(other.solidAxes.transposedTimes(state.shape.to(other)))),
        add(extentAlong(other.solidAxes), add(other.solidHalf, splatW(other.solidHalf))),
      ),
    )
  ) {
    addObstacle(id, other, null);
  }
}

function addObstacle(id: i32, shape: Collider, triangle: Triangle | null): void {
  const state = mover();
  const plane = measureFrom(shape, triangle, zero());
  if (wOf(plane) > state.margin + state.stepHeight * abs(dot(plane, state.up)) - state.radius || !isSolidAlong(colliderAt(id), plane)) return;
  const obstacle = changetype<Obstacle>(take(offsetof<Obstacle>()));
  obstacle.plane = plane;
  obstacle.place = zero();
  obstacle.shape = shape;
  obstacle.triangle = triangle;
  obstacle.collider = id;
  obstacle.firmness = firmnessOf(colliderAt(id).body);
  // In the order of their colliders, so that the shape of the broad phase's tree does not count.
  let before: Obstacle | null = null;
  let after = state.first;
  for (; after != null && after!.collider < id; after = after!.next) before = after;
  obstacle.next = after;
  if (before == null) state.first = obstacle;
  else before.next = obstacle;
}

function firmnessOf(body: i32): Firmness {
  const node = nodeAt(body);
  if (node.has(NodeFlag.Fixed)) return node.has(NodeFlag.Awake) ? Firmness.Heavy : Firmness.Static;
  const isLight = node.inverseMass * LIGHT_SHARE > nodeAt(mover().body).inverseMass && traitsAt(body).firstLink == NONE;
  return isLight ? Firmness.Light : Firmness.Heavy;
}

/** A one-way shape holds only a capsule that is on its solid side. */
// @inline
function isSolidAlong(collider: Collider, plane: v128): bool {
  if (collider.oneWayX == 0 && collider.oneWayY == 0 && collider.oneWayZ == 0) return true;
  return dot(plane, oneWayOf(collider)) >= ONE_WAY_COSINE && wOf(plane) > -ONE_WAY_DEPTH * mover().radius;
}

/** What a character stands on is as firm as a lift, or it would walk through the mast of its own boat. */
export function holdFirm(body: i32): void {
  for (let obstacle = mover().first; obstacle != null; obstacle = obstacle!.next) {
    if (obstacle.body == body && obstacle.firmness < Firmness.Ground) obstacle.firmness = Firmness.Ground;
  }
}

/** xyz: the normal that points at the capsule. w: their separation. If that is over `range`, it may be any bound that is too. */
// @inline
export function separationFrom(obstacle: Obstacle, at: v128, range: f32): v128 {
  // The separation of convex things is convex in their offset, so it is nowhere below its last tangent.
  const shift = withoutW(sub(at, obstacle.place));
  const bound = wOf(obstacle.plane) + dot(obstacle.plane, shift);
  if (bound > range || isZero(shift)) return withW(obstacle.plane, bound);
  obstacle.place = at;
  return (obstacle.plane = measureFrom(obstacle.shape, obstacle.triangle, at));
}

function measureFrom(shape: Collider, triangle: Triangle | null, at: v128): v128 {
  const state = mover();
  if (triangle != null) return capsuleFromTriangle(triangle, at, state.up, state.half, state.radius);
  if (shape.isFlat) {
    const normal = withoutW(shape.solidV);
    const height = wOf(distanceTo(shape, state.shape.x, state.shape.y, state.shape.z));
    return withW(normal, height + dot(normal, at) - abs(dot(normal, state.up)) * state.half - state.radius);
  }
  const first = firstSolid();
  const collision = lastCollision();
  first.loadCollider(state.shape, state.shape);
  first.centre = at;
  first.half = vector(0, state.half, 0);
  secondSolid().loadCollider(shape, state.shape);
  collision.prepare(0, Infinity);
  const separation = separationOf(first, secondSolid(), collision);
  return withW(collision.normal, separation);
}
