// Finds the triangles of a mesh that are near a box or along a line, and hands them on from an origin near them. So they are as exact far from the
// mesh's origin as near it, and one that is huge is first clipped in f64. Searches do not nest: a visitor may not start another.
import { splatW } from '../../math/lanes';
import { componentOf } from '../../math/rotation';
import { most, squaredLength } from '../../math/scalar';
import {
  add,
  dot,
  greater,
  lengthOf,
  lesser,
  mul,
  narrowed,
  scale,
  splat,
  sub,
  sumOf,
  weighted,
  withoutW,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { scratchTop, take } from '../../memory/scratch';
import { itemAt } from '../../memory/tables';
import { Collider, ShapeType } from '../../state/collider';
import { TriangleMesh } from '../../state/mesh';
import { Place } from '../../state/place';
import { STACK_BYTES, walkBox } from '../trees/walk';
import { beginVisits, cellOf, Corners, currentCorners, heightAt, meshOf, visitCell, visitLeaf } from './corners';
import { copyTriangle, Triangle, TRIANGLE_BYTES } from './triangle';

/** In half extents of the box: a triangle that reaches further than this is clipped. */
const HUGE: f32 = 512;
/** A triangle that is clipped by six planes has at most this many corners. */
const MOST_CLIPPED = 9;

/** It begins with the origin, in the frame of the mesh's vertices. */
@unmanaged
class Search extends Place {
  collider: Collider;
  visit: (triangle: Triangle) => void;
  /** The box, from the origin and along the mesh's axes. */
  middle: v128;
  half: v128;
  /** That of a ball about the same middle. */
  squaredRadius: f32;

  /** The w of `half` is the ball's radius, or 0 for none. */
  @inline
  enclose(middle: v128, half: v128): void {
    this.middle = middle;
    this.half = withoutW(half);
    this.squaredRadius = wOf(half) > 0 ? wOf(half) * wOf(half) : Infinity;
  }
}

const SEARCH = memory.data(offsetof<Search>(), 16);
const TRIANGLE = memory.data(TRIANGLE_BYTES, 16);
const STACK = memory.data(STACK_BYTES, 16);
const POLYGONS = memory.data(2 * MOST_CLIPPED * offsetof<Place>(), 16);

// @inline
export function currentSearch(): Search {
  return changetype<Search>(threadLocal(SEARCH));
}

// @inline
export function meshStack(): usize {
  return threadLocal(STACK);
}

/** Takes a vector from the world's axes to a collider's. */
// @inline
export function toAxesOf(collider: Collider, x: f64, y: f64, z: f64, into: Place): void {
  into.set(
    x * collider.ux + y * collider.uy + z * collider.uz,
    x * collider.vx + y * collider.vy + z * collider.vz,
    x * collider.wx + y * collider.wy + z * collider.wz,
  );
}

/** Puts the origin of the next search at a point of the world. */
export function searchFrom(collider: Collider, x: f64, y: f64, z: f64): Search {
  const search = currentSearch();
  const mesh = meshOf(collider);
  search.collider = collider;
  toAxesOf(collider, x - collider.x, y - collider.y, z - collider.z, search);
  search.set(search.x + mesh.x, search.y + mesh.y, search.z + mesh.z);
  return search;
}

/** The half extents, along a mesh's axes, of a box round a bounded solid. */
export function extentIn(mesh: Collider, shape: Collider): v128 {
  const axes = mesh.solidAxes;
  const half = shape.solidHalf;
  const isTriangle = shape.type == ShapeType.Triangle;
  const u = f32x4.abs(axes.transposedTimes(shape.solidU));
  const v = f32x4.abs(axes.transposedTimes(shape.solidV));
  const w = f32x4.abs(axes.transposedTimes(shape.solidW));
  if (isTriangle) return greater(greater(u, v), w);
  const extent = add(weighted(u, v, w, half), splatW(half));
  return withoutW(shape.type >= ShapeType.Mesh ? lesser(extent, splat(shape.outerRadius)) : extent);
}

/**
 * Visits the triangles near a box, and those of a height field above it. `middle` is from `origin` along the world's axes, and `half` is along the mesh's.
 * It may leave out what lies wholly in front of `plane`, whose w is its offset from `origin`, and what is further from `middle` than a w of `half` above 0.
 */
export function searchMesh(collider: Collider, origin: Place, middle: v128, half: v128, plane: v128, visit: (triangle: Triangle) => void): void {
  const search = searchFrom(collider, origin.x, origin.y, origin.z);
  const mesh = meshOf(collider);
  search.visit = visit;
  search.enclose(collider.solidAxes.transposedTimes(middle), half);
  beginVisits(mesh, search, offerTriangle);
  const from = narrowed(search.x, search.y, search.z);
  const centre = add(from, search.middle);
  const rounding = mul(add(f32x4.abs(from), half), splat(4e-7));
  const low = sub(sub(centre, half), rounding);
  const high = add(add(centre, half), rounding);
  if (mesh.columns == 0) {
    const normal = collider.solidAxes.transposedTimes(plane);
    const offset = wOf(plane) + dot(normal, from) + dot(f32x4.abs(normal), rounding);
    walkBox(changetype<usize>(mesh), mesh.root, low, high, withW(normal, offset), meshStack(), visitLeaf);
    return;
  }
  const firstColumn = max(cellOf(xOf(low), mesh.columns, mesh.halfX), 0);
  const lastColumn = min(cellOf(xOf(high), mesh.columns, mesh.halfX), mesh.columns - 2);
  const lastRow = min(cellOf(zOf(high), mesh.rows, mesh.halfZ), mesh.rows - 2);
  for (let row = max(cellOf(zOf(low), mesh.rows, mesh.halfZ), 0); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const top = most(most(topOf(mesh, column, row), topOf(mesh, column + 1, row)), most(topOf(mesh, column, row + 1), topOf(mesh, column + 1, row + 1)));
      if (top >= yOf(low)) visitCell(currentCorners(), column, row);
    }
  }
}

// @inline
function topOf(field: TriangleMesh, column: i32, row: i32): f32 {
  return most(-Infinity, heightAt(field, column, row));
}

/** The same, into a list on the scratch stack. Returns where that begins, and it ends at the top. */
export function listTriangles(collider: Collider, origin: Place, middle: v128, half: v128, plane: v128): usize {
  const list = scratchTop();
  searchMesh(collider, origin, middle, half, plane, keepTriangle);
  return list;
}

function keepTriangle(triangle: Triangle): void {
  copyTriangle(take(TRIANGLE_BYTES), triangle);
}

/** Hands a triangle on to the current search, if it is near that one's box. */
export function offerTriangle(corners: Corners): void {
  const search = currentSearch();
  const a = search.to(corners.at(0));
  const b = search.to(corners.at(1));
  const c = search.to(corners.at(2));
  const low = sub(lesser(lesser(a, b), c), search.middle);
  const high = sub(greater(greater(a, b), c), search.middle);
  const isRoof = corners.isOneSided && !corners.isWall;
  const apart = greater(greater(isRoof ? v128.and(low, i32x4(-1, 0, -1, 0)) : low, f32x4.neg(high)), zero());
  if ((i32x4.bitmask(f32x4.gt(apart, search.half)) & 7) | i32(dot(apart, apart) > search.squaredRadius)) return;
  const normal = normalOf(corners);
  if (sumOf(sub(high, low)) > HUGE * sumOf(search.half)) clipAndVisit(corners, normal, isRoof);
  else visitPiece(corners, a, b, c, normal);
}

/** Of length 1, along the mesh's axes. In f32, that of a sliver would be lost. */
// @inline
export function normalOf(corners: Corners): v128 {
  const ux = corners.at(1).x - corners.at(0).x;
  const uy = corners.at(1).y - corners.at(0).y;
  const uz = corners.at(1).z - corners.at(0).z;
  const vx = corners.at(2).x - corners.at(0).x;
  const vy = corners.at(2).y - corners.at(0).y;
  const vz = corners.at(2).z - corners.at(0).z;
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const inverse = 1 / sqrt(squaredLength(x, y, z));
  return narrowed(x * inverse, y * inverse, z * inverse);
}

// @inline
function visitPiece(corners: Corners, a: v128, b: v128, c: v128, normal: v128): void {
  const search = currentSearch();
  const axes = search.collider.solidAxes;
  const triangle = changetype<Triangle>(threadLocal(TRIANGLE));
  triangle.u = axes.times(a);
  triangle.v = axes.times(b);
  triangle.w = axes.times(c);
  triangle.normal = axes.times(normal);
  triangle.index = corners.index;
  triangle.isOneSided = corners.isOneSided;
  triangle.isWall = corners.isWall;
  triangle.isDone = false;
  search.visit(triangle);
}

/** Visits a fan over the part of a triangle that is in a cube well round the box, or above it too. */
function clipAndVisit(corners: Corners, normal: v128, isRoof: bool): void {
  const search = currentSearch();
  const first = threadLocal(POLYGONS);
  const second = first + MOST_CLIPPED * offsetof<Place>();
  const room = sumOf(search.half) * 2;
  let count = 3;
  memory.copy(first, changetype<usize>(corners.at(0)), 3 * offsetof<Place>());
  for (let axis = 0; axis < 3; axis++) {
    const middle = load<f64>(changetype<usize>(search) + 8 * axis) + componentOf(search.middle, axis);
    count = clipAcross(first, count, second, axis, -1, middle - room);
    count = clipAcross(second, count, first, axis, 1, isRoof && axis == 1 ? Infinity : middle + room);
  }
  for (let i = 2; i < count; i++) {
    visitPiece(corners, search.to(itemAt<Place>(first, 0)), search.to(itemAt<Place>(first, i - 1)), search.to(itemAt<Place>(first, i)), normal);
  }
}

/** Keeps the part of a polygon where `sign` × (a coordinate − `level`) ≤ 0. Returns the count. */
function clipAcross(from: usize, count: i32, into: usize, axis: i32, sign: f64, level: f64): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const before = from + offsetof<Place>() * (i == 0 ? count - 1 : i - 1);
    const point = from + offsetof<Place>() * i;
    const heightBefore = sign * (load<f64>(before + 8 * axis) - level);
    const height = sign * (load<f64>(point + 8 * axis) - level);
    if (height * heightBefore < 0 && kept < MOST_CLIPPED) mixPlaces(into + offsetof<Place>() * kept++, before, point, heightBefore / (heightBefore - height));
    if (height <= 0 && kept < MOST_CLIPPED) mixPlaces(into + offsetof<Place>() * kept++, point, point, 0);
  }
  return kept;
}

function mixPlaces(into: usize, from: usize, to: usize, share: f64): void {
  for (let at: usize = 0; at < offsetof<Place>(); at += 8) store<f64>(into + at, load<f64>(from + at) + share * (load<f64>(to + at) - load<f64>(from + at)));
}

/** A collider that stands for one triangle of a mesh, which was found from `origin`. */
export function triangleCollider(into: usize, triangle: Triangle, mesh: Collider, origin: Place): Collider {
  const collider = changetype<Collider>(into);
  const centre = scale(add(add(triangle.u, triangle.v), triangle.w), 1.0 / 3);
  memory.copy(into, changetype<usize>(mesh), offsetof<Collider>());
  collider.type = ShapeType.Triangle;
  collider.x = origin.x + xOf(centre);
  collider.y = origin.y + yOf(centre);
  collider.z = origin.z + zOf(centre);
  collider.solidU = sub(triangle.u, centre);
  collider.solidV = sub(triangle.v, centre);
  collider.solidW = sub(triangle.w, centre);
  collider.solidHalf = greater(greater(f32x4.abs(collider.solidU), f32x4.abs(collider.solidV)), f32x4.abs(collider.solidW));
  collider.outerRadius = lengthOf(collider.solidHalf);
  collider.setForm(withoutW(triangle.normal));
  return collider;
}
