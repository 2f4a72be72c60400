// The volume of a collider under a plane, and the area that it shows to a direction. All is in its own frame, from its centre.
import { cross } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, lengthOf, mul, scale, sub, vector, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { Collider, ShapeType } from '../state/collider';
import { radialPart } from './convex/revolution';
import { isEllipsoidal, radiiOf, tessellate } from './tessellation';

/** The outward areas of a closed surface cancel, to within this share of their sum. */
const CLOSED: f32 = 1e-3;

/** What the visitors of triangles work with. */
@unmanaged
class Tally {
  /** A plane's normal, or a direction. */
  direction: v128;
  /** A point of the plane. */
  apex: v128;
  sum: v128;
}

const TALLY = memory.data(offsetof<Tally>(), 16);

// @inline
function tally(): Tally {
  return changetype<Tally>(TALLY);
}

function sumOver(shape: Collider, direction: v128, visit: (a: v128, b: v128, c: v128) => void): v128 {
  tally().direction = direction;
  tally().sum = zero();
  tessellate(shape, direction, visit);
  return tally().sum;
}

/** Whether it is a mesh that has holes, or triangles that go round different ways. */
export function isOpenMesh(shape: Collider): bool {
  if (shape.type != ShapeType.Mesh) return false;
  const areas = sumOver(shape, zero(), addArea);
  return lengthOf(areas) > CLOSED * wOf(areas);
}

function addArea(a: v128, b: v128, c: v128): void {
  const area = cross(sub(b, a), sub(c, a));
  tally().sum = add(tally().sum, withW(area, lengthOf(area)));
}

/** In square metres. Parts that hide each other all count. */
export function areaFacing(shape: Collider, direction: v128): f32 {
  if (isEllipsoidal(shape)) {
    const radii = radiiOf(shape);
    return Mathf.PI * lengthOf(mul(direction, vector(yOf(radii) * zOf(radii), zOf(radii) * xOf(radii), xOf(radii) * yOf(radii))));
  }
  const radius = wOf(shape.solidHalf);
  if (shape.type == ShapeType.Capsule) return radius * (Mathf.PI * radius + yOf(shape.solidHalf) * lengthOf(radialPart(direction)) * 4);
  // The two are equal unless the surface is open.
  const areas = sumOver(shape, direction, addFacing);
  return most(xOf(areas), yOf(areas)) * 0.5;
}

function addFacing(a: v128, b: v128, c: v128): void {
  const area = dot(cross(sub(b, a), sub(c, a)), tally().direction);
  tally().sum = add(tally().sum, vector(most(area, 0), most(-area, 0), 0));
}

// These give the part where normal · p < offset. w: its volume. xyz: that × its centroid.

/** A cap of height d on the unit sphere has the volume π·d²·(3 − d)/3, and the moment π·d²·(2 − d)²/4. An ellipsoid is that sphere, stretched. */
export function ellipsoidUnder(radii: v128, normal: v128, offset: f32): v128 {
  const stretched = mul(radii, normal);
  const reach = lengthOf(stretched);
  const height = least(most(1 + offset / reach, 0), 2);
  const factor = Mathf.PI * height * height * xOf(radii) * yOf(radii) * zOf(radii);
  return withW(scale(mul(radii, stretched), (factor * (2 - height) * (2 - height)) / (reach * -4)), (factor * (3 - height)) / 3);
}

/**
 * The sum of the tetrahedra from a point of the plane to each triangle's part under it, so the cut face adds nothing. The plane should be near
 * the shape. An open mesh counts as the pyramids from its centre to its triangles.
 */
export function volumeUnder(shape: Collider, normal: v128, offset: f32, isOpen: bool): v128 {
  if (isEllipsoidal(shape)) return ellipsoidUnder(radiiOf(shape), normal, offset);
  const apex = (tally().apex = scale(normal, offset));
  const sum = isOpen ? sumOver(shape, normal, addPyramid) : sumOver(shape, normal, addClipped);
  // A mesh may be wound either way.
  const volume = abs(wOf(sum)) / 6;
  return withW(addScaled(scale(sum, copysign<f32>(1, wOf(sum)) / 24), apex, volume), volume);
}

function addPyramid(a: v128, b: v128, c: v128): void {
  const isOutward = dot(a, cross(b, c)) >= 0;
  const second = isOutward ? b : c;
  const third = isOutward ? c : b;
  addClipped(a, second, third);
  addClipped(zero(), second, a);
  addClipped(zero(), third, second);
  addClipped(zero(), a, third);
}

function addClipped(a: v128, b: v128, c: v128): void {
  a = withHeight(a);
  b = withHeight(b);
  c = withHeight(c);
  const under = i32(wOf(a) < 0) | (i32(wOf(b) < 0) << 1) | (i32(wOf(c) < 0) << 2);
  if (under == 7) addTetrahedron(a, b, c);
  else if (under == 1 || under == 6) addCut(a, b, c);
  else if (under == 2 || under == 5) addCut(b, c, a);
  else if (under != 0) addCut(c, a, b);
}

/** A point from the apex, with its height over the plane in w. */
// @inline
function withHeight(point: v128): v128 {
  const from = withoutW(sub(point, tally().apex));
  return withW(from, dot(from, tally().direction));
}

/** `lone` is on one side of the plane, and the other two corners are on the other. */
function addCut(lone: v128, b: v128, c: v128): void {
  const towardB = addScaled(lone, sub(b, lone), wOf(lone) / (wOf(lone) - wOf(b)));
  const towardC = addScaled(lone, sub(c, lone), wOf(lone) / (wOf(lone) - wOf(c)));
  if (wOf(lone) < 0) {
    addTetrahedron(lone, towardB, towardC);
    return;
  }
  addTetrahedron(towardB, b, c);
  addTetrahedron(towardB, c, towardC);
}

/** It adds 6 times the volume, and 24 times the moment. */
// @inline
function addTetrahedron(a: v128, b: v128, c: v128): void {
  tally().sum = addScaled(tally().sum, withW(add(add(a, b), c), 1), dot(a, cross(b, c)));
}
