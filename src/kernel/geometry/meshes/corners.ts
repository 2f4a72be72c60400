// Reads the triangles of a cooked mesh or height field, in f64 and in the frame of its vertices. A field's are made as they are asked for.
import { vector } from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { itemAt } from '../../memory/tables';
import { Collider } from '../../state/collider';
import { TriangleMesh } from '../../state/mesh';
import { Place } from '../../state/place';
import { MOST_IN_LEAF } from '../trees/build';

/** Cells along each side of a leaf of a height field's tree. */
export const BLOCK_CELLS = 4;

/** The triangle that is being visited. It is followed by its three corners. */
@unmanaged
export class Corners {
  mesh: TriangleMesh;
  visit: (corners: Corners) => void;
  /** As it was given. The walls round a height field and its holes take that of the triangle above them. */
  index: i32;
  /** It is solid behind, and its corners go anticlockwise as seen from outside. */
  isOneSided: bool;
  isWall: bool;
  /** The search began beneath a height field, and so meets its floor. That counts as a wall. */
  seesFloor: bool;

  @inline
  at(corner: i32): Place {
    return itemAt<Place>(changetype<usize>(this) + 16, corner);
  }
}

const CORNERS = memory.data(16 + 3 * offsetof<Place>(), 16);

// @inline
export function currentCorners(): Corners {
  return changetype<Corners>(threadLocal(CORNERS));
}

// @inline
export function meshOf(collider: Collider): TriangleMesh {
  return changetype<TriangleMesh>(collider.geometry);
}

/** Before a walk of a mesh's tree with `visitLeaf`. */
// @inline
export function beginVisits(mesh: TriangleMesh, origin: Place, visit: (corners: Corners) => void): void {
  const corners = currentCorners();
  corners.mesh = mesh;
  corners.visit = visit;
  corners.isOneSided = mesh.columns != 0;
  corners.isWall = false;
  corners.seesFloor = origin.y < mesh.y - mesh.halfY;
}

export function visitLeaf(leaf: i32): void {
  const corners = currentCorners();
  const mesh = corners.mesh;
  if (mesh.columns != 0) {
    const column = BLOCK_CELLS * (~leaf & 0xffff);
    const row = BLOCK_CELLS * (~leaf >> 16);
    for (let j = row; j < min(row + BLOCK_CELLS, mesh.rows - 1); j++) {
      for (let i = column; i < min(column + BLOCK_CELLS, mesh.columns - 1); i++) visitCell(corners, i, j);
    }
    return;
  }
  const first = changetype<usize>(mesh) + mesh.triangles + 16 * (~leaf / MOST_IN_LEAF);
  for (let at = first; at <= first + 16 * (~leaf % MOST_IN_LEAF); at += 16) {
    loadVertex(mesh, load<i32>(at), corners.at(0));
    loadVertex(mesh, load<i32>(at, 4), corners.at(1));
    loadVertex(mesh, load<i32>(at, 8), corners.at(2));
    corners.index = load<i32>(at, 12);
    corners.visit(corners);
  }
}

// @inline
function loadVertex(mesh: TriangleMesh, vertex: i32, into: Place): void {
  const at = changetype<usize>(mesh) + 12 * vertex;
  v128.store(changetype<usize>(into), f64x2.promote_low_f32x4(v128.load64_zero(at + mesh.vertices)));
  into.z = load<f32>(at + mesh.vertices, 8);
  if (mesh.remainders != 0) into.shift(laneTriple(at + mesh.remainders));
}

// @inline
function laneTriple(at: usize): v128 {
  return vector(load<f32>(at), load<f32>(at, 4), load<f32>(at, 8));
}

/** NaN in a hole, and beyond the field. */
// @inline
export function heightAt(field: TriangleMesh, column: i32, row: i32): f32 {
  const isWithin = (column as u32) < (field.columns as u32) && (row as u32) < (field.rows as u32);
  return isWithin ? load<f32>(changetype<usize>(field) + field.vertices + 4 * (row * field.columns + column)) : NaN;
}

/** The coordinate of a line of the grid. Those of the rims are exact. */
// @inline
export function gridLine(line: i32, lines: i32, half: f64): f64 {
  return (((2 * line - lines + 1) as f64) / ((lines - 1) as f64)) * half;
}

// @inline
function loadGridPoint(field: TriangleMesh, column: i32, row: i32, into: Place): void {
  into.set(gridLine(column, field.columns, field.halfX), heightAt(field, column, row), gridLine(row, field.rows, field.halfZ));
}

/** A cell is split from its corner at the next row to that at the next column, as three.js's PlaneGeometry is. */
export function visitCell(corners: Corners, column: i32, row: i32): void {
  const field = corners.mesh;
  const x = gridLine(column, field.columns, field.halfX);
  const z = gridLine(row, field.rows, field.halfZ);
  const farX = gridLine(column + 1, field.columns, field.halfX);
  const farZ = gridLine(row + 1, field.rows, field.halfZ);
  const mayHaveWalls = field.hasHoles || min(min(column, row), min(field.columns - 2 - column, field.rows - 2 - row)) == 0;
  for (let half = 0; half < 2; half++) {
    // From its right angle, a triangle's other corners are a step along z and a step along x.
    const i = column + half;
    const j = row + half;
    const step = 1 - 2 * half;
    corners.at(0).set(half ? farX : x, heightAt(field, i, j), half ? farZ : z);
    corners.at(1).set(half ? farX : x, heightAt(field, i, j + step), half ? z : farZ);
    corners.at(2).set(half ? x : farX, heightAt(field, i + step, j), half ? farZ : z);
    if (isNaN(corners.at(0).y + corners.at(1).y + corners.at(2).y)) continue;
    corners.index = 2 * (row * (field.columns - 1) + column) + half;
    corners.visit(corners);
    if (corners.seesFloor) visitFloor(corners, i, j, step);
    if (!mayHaveWalls) continue;
    // A side has a wall if the far corner of the triangle beyond it is missing.
    if (isNaN(heightAt(field, i - step, j + step))) visitWall(corners, i, j, i, j + step);
    if (isNaN(heightAt(field, i + step, j + step))) visitWall(corners, i, j + step, i + step, j);
    if (isNaN(heightAt(field, i + step, j - step))) visitWall(corners, i + step, j, i, j);
  }
}

function visitFloor(corners: Corners, column: i32, row: i32, step: i32): void {
  const field = corners.mesh;
  loadGridPoint(field, column, row, corners.at(0));
  loadGridPoint(field, column + step, row, corners.at(1));
  loadGridPoint(field, column, row + step, corners.at(2));
  for (let corner = 0; corner < 3; corner++) corners.at(corner).y = field.y - field.halfY;
  corners.isWall = true;
  corners.visit(corners);
  corners.isWall = false;
}

function visitWall(corners: Corners, fromColumn: i32, fromRow: i32, toColumn: i32, toRow: i32): void {
  const field = corners.mesh;
  corners.isWall = true;
  for (let half = 0; half < 2; half++) {
    loadGridPoint(field, toColumn, toRow, corners.at(0));
    loadGridPoint(field, fromColumn, fromRow, corners.at(1));
    loadGridPoint(field, half == 0 ? fromColumn : toColumn, half == 0 ? fromRow : toRow, corners.at(2));
    corners.at(2).y = field.y - field.halfY;
    if (half == 1) corners.at(1).y = corners.at(2).y;
    corners.visit(corners);
  }
  corners.isWall = false;
}

/** The cell that holds a coordinate. It is −1 or `lines` − 1 beyond the field. */
// @inline
export function cellOf(coordinate: f64, lines: i32, half: f64): i32 {
  return min(max(floor(((coordinate + half) / (half + half)) * (lines - 1)), -1), (lines - 1) as f64) as i32;
}

/** Metres by which a point lies under a field's surface and above its floor. It is not above 0 anywhere else. */
export function depthUnder(field: TriangleMesh, point: Place): f64 {
  const column = cellOf(point.x, field.columns, field.halfX);
  const row = cellOf(point.z, field.rows, field.halfZ);
  const across = ((point.x + field.halfX) / (field.halfX * 2)) * (field.columns - 1) - column;
  const along = ((point.z + field.halfZ) / (field.halfZ * 2)) * (field.rows - 1) - row;
  const half = i32(across + along > 1);
  const corner = heightAt(field, column + half, row + half) as f64;
  const rise =
    abs(across - half) * (heightAt(field, column + 1 - half, row + half) - corner) +
    abs(along - half) * (heightAt(field, column + half, row + 1 - half) - corner);
  return point.y >= field.y - field.halfY && corner + rise > point.y ? corner + rise - point.y : 0;
}
