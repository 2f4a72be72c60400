// The surface of a collider as triangles, in its own frame and from its centre. They go anticlockwise as seen from outside, but those of a mesh
// keep the order that they were given in. Shapes that are round about y get facets that enclose the same volume.
import { angleOf, cosineOf, sineOf } from '../math/functions';
import { cross, unitAxis } from '../math/rotation';
import { most } from '../math/scalar';
import { add, addScaled, mul, scale, sub, vector, withoutW, wOf, xOf, yOf, zOf } from '../math/vector';
import { Collider, ShapeType } from '../state/collider';
import { Hull } from '../state/hull';
import { TriangleMesh } from '../state/mesh';
import { radialOf, revolved } from './convex/revolution';
import { meshOf } from './meshes/corners';

type TriangleVisitor = (a: v128, b: v128, c: v128) => void;

const SIDES = 16;
/** Of the angle θ of one side. */
const SIDE_COSINE: f32 = 0.9238795;
const SIDE_SINE: f32 = 0.3826834;
/** √(θ / sin θ): the radius of the polygon that has the area of a unit circle. */
const WIDENING: f32 = 1.013002;
/** Bands in each end of a capsule. */
const CAP_BANDS = 4;

/** Spheres and ellipsoids have formulas, and are not tessellated. */
// @inline
export function isEllipsoidal(shape: Collider): bool {
  return shape.type == ShapeType.Sphere || shape.type == ShapeType.Ellipsoid;
}

// @inline
export function radiiOf(shape: Collider): v128 {
  return withoutW(shape.type == ShapeType.Sphere ? f32x4.splat(wOf(shape.solidHalf)) : shape.form);
}

/** The facets of a round shape are symmetric about the plane of its axis and `toward`, so they favour no side of that. A custom shape gives its bounds. */
export function tessellate(shape: Collider, toward: v128, visit: TriangleVisitor): void {
  const half = shape.solidHalf;
  if (shape.type == ShapeType.Hull) visitHull(changetype<Hull>(shape.geometry), visit);
  else if (shape.type == ShapeType.Mesh) visitMesh(meshOf(shape), visit);
  else if (shape.type == ShapeType.Frustum) visitFrustum(shape.form, radialOf(toward), visit);
  else if (shape.type == ShapeType.TaperedCapsule) visitCapsule(shape.form, radialOf(toward), visit);
  else if (shape.type == ShapeType.Capsule) visitCapsule(vector(wOf(half), yOf(half), wOf(half)), radialOf(toward), visit);
  else visitBox(withoutW(half), visit);
}

function visitBox(half: v128, visit: TriangleVisitor): void {
  for (let face = 0; face < 6; face++) {
    const sign: f32 = face < 3 ? 1 : -1;
    const middle = scale(mul(unitAxis(face % 3), half), sign);
    const u = scale(mul(unitAxis((face + 1) % 3), half), sign);
    const v = mul(unitAxis((face + 2) % 3), half);
    visitQuad(sub(sub(middle, u), v), sub(add(middle, u), v), add(add(middle, u), v), add(sub(middle, u), v), visit);
  }
}

function visitQuad(a: v128, b: v128, c: v128, d: v128, visit: TriangleVisitor): void {
  visit(a, b, c);
  visit(a, c, d);
}

function visitHull(hull: Hull, visit: TriangleVisitor): void {
  for (let face = 0; face < hull.faceCount; face++) {
    const first = hull.firstCornerOf(face);
    for (let corner = first + 2; corner < hull.firstCornerOf(face + 1); corner++) visit(hull.cornerAt(first), hull.cornerAt(corner - 1), hull.cornerAt(corner));
  }
}

function visitMesh(mesh: TriangleMesh, visit: TriangleVisitor): void {
  for (let i = 0; i < mesh.triangleCount; i++) {
    const triangle = changetype<usize>(mesh) + mesh.triangles + 16 * i;
    visit(vertexOf(mesh, load<i32>(triangle)), vertexOf(mesh, load<i32>(triangle, 4)), vertexOf(mesh, load<i32>(triangle, 8)));
  }
}

// @inline
function vertexOf(mesh: TriangleMesh, vertex: i32): v128 {
  return sub(withoutW(v128.load(changetype<usize>(mesh) + mesh.vertices + 12 * vertex)), mesh.narrowed);
}

// A ring is its radius in x, and its height in y. A form is the lower radius, half the length and the upper radius.

/** The band from one ring to the next above it. Returns that next. */
function visitBand(from: v128, to: v128, radial: v128, visit: TriangleVisitor): v128 {
  const first = scale(radial, WIDENING);
  for (let side = 1, spoke = first; side <= SIDES; side++) {
    const next = side == SIDES ? first : addScaled(scale(spoke, SIDE_COSINE), cross(unitAxis(1), spoke), SIDE_SINE);
    visitQuad(onRing(from, spoke), onRing(from, next), onRing(to, next), onRing(to, spoke), visit);
    spoke = next;
  }
  return to;
}

// @inline
function onRing(ring: v128, spoke: v128): v128 {
  return revolved(spoke, xOf(ring), yOf(ring));
}

function visitFrustum(form: v128, radial: v128, visit: TriangleVisitor): void {
  const lower = visitBand(vector(0, -yOf(form), 0), vector(xOf(form), -yOf(form), 0), radial, visit);
  const upper = visitBand(lower, vector(zOf(form), yOf(form), 0), radial, visit);
  visitBand(upper, vector(0, yOf(form), 0), radial, visit);
}

function visitCapsule(form: v128, radial: v128, visit: TriangleVisitor): void {
  const sine = (xOf(form) - zOf(form)) / (yOf(form) * 2 + 1e-30);
  const cosine = sqrt<f32>(most(1 - sine * sine, 0));
  const latitude = angleOf(cosine, sine);
  const lower = vector(xOf(form) * cosine, xOf(form) * sine - yOf(form), 0);
  const upper = vector(zOf(form) * cosine, zOf(form) * sine + yOf(form), 0);
  const bottom = visitCap(vector(0, -yOf(form) - xOf(form), 0), xOf(form), -yOf(form), -Math.PI / 2, latitude, 1, radial, visit);
  visitBand(visitBand(bottom, lower, radial, visit), upper, radial, visit);
  visitCap(upper, zOf(form), yOf(form), latitude, Math.PI / 2, 0, radial, visit);
}

/**
 * From `ring` over a sphere between two latitudes, starting at step `first`. Returns the last ring. Chords of an angle Δ enclose cos²(Δ/2) of a
 * sphere's volume, so the rings are widened to make that up.
 */
function visitCap(ring: v128, radius: f32, centre: f32, from: f64, to: f64, first: i32, radial: v128, visit: TriangleVisitor): v128 {
  const angle = (to - from) / CAP_BANDS;
  const width = radius / cosineOf(angle / 2);
  for (let step = first; step <= CAP_BANDS; step++) {
    const latitude = from + angle * step;
    ring = visitBand(ring, vector((width * cosineOf(latitude)) as f32, (centre + radius * sineOf(latitude)) as f32, 0), radial, visit);
  }
  return ring;
}
