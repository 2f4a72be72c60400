// Cooks a triangle mesh or a height field into a TriangleMesh, on the scratch stack. The bridge does that in an instance of its own, and copies the result.
import { most, most64, scramble, squaredLength } from '../../math/scalar';
import { greater, lesser, narrowed, splat, withoutW, xOf, yOf, zOf } from '../../math/vector';
import { releaseScratch, resetScratch, scratchTop, take, takeArray, takeZeroed } from '../../memory/scratch';
import { itemAt, strideOf } from '../../memory/tables';
import { TriangleMesh } from '../../state/mesh';
import { Place } from '../../state/place';
import { BLOCK_CELLS, gridLine, heightAt } from '../meshes/corners';
import { buildTree, TreeItem, TreeNode } from '../trees/build';

/** Metres. Vertices that f32 would move further than this keep their remainders. */
const MOST_ROUNDING = 1e-5;
/** What a few roundings to f32 may add up to, as a share. */
const ROUNDING_SHARE = 2e-7;

/** Returns room for the input: three f64 for each vertex, and then three i32 for each triangle. */
export function layOutMesh(vertexCount: i32, triangleCount: i32): usize {
  resetScratch();
  return take(24 * vertexCount + 12 * triangleCount);
}

/** Returns the TriangleMesh. Triangles that are no wider than rounding are left out. */
export function cookMesh(input: usize, vertexCount: i32, triangleCount: i32): TriangleMesh {
  const indices = input + 24 * vertexCount;
  clearUnused(input, vertexCount, indices, 3 * triangleCount);
  // With more vertices than triangles, most are not shared.
  if (vertexCount > triangleCount) vertexCount = weld(input, vertexCount, indices, 3 * triangleCount);
  let largest = 0.0;
  let error = 0.0;
  for (let at = input; at < input + 24 * vertexCount; at += 8) {
    largest = most64(largest, abs(load<f64>(at)));
    error = most64(error, abs(load<f64>(at) - (load<f64>(at) as f32)));
  }
  const items = take(strideOf<TreeItem>() * triangleCount);
  const mesh = changetype<TriangleMesh>(takeArray<TriangleMesh>(1));
  mesh.rounding = min(ROUNDING_SHARE * largest, MOST_ROUNDING);
  mesh.vertices = take(12 * vertexCount) - changetype<usize>(mesh);
  if (error > MOST_ROUNDING) mesh.remainders = take(12 * vertexCount) - changetype<usize>(mesh);
  storeVertices(mesh, input, vertexCount);
  listProperTriangles(mesh, input, indices, triangleCount, items);
  mesh.root = buildTree(changetype<usize>(mesh), items, mesh.triangleCount, false);
  const triangles = take(16 * mesh.triangleCount);
  for (let i = 0; i < mesh.triangleCount; i++) {
    const index = itemAt<TreeItem>(items, i).id;
    v128.store(triangles + 16 * i, i32x4.replace_lane(v128.load(indices + 12 * index), 3, index));
  }
  mesh.triangles = triangles - changetype<usize>(mesh);
  mesh.bytes = scratchTop() - changetype<usize>(mesh);
  return mesh;
}

/** Moves the vertices that no triangle uses to the origin, where they do not count toward the rounding. */
function clearUnused(vertices: usize, count: i32, indices: usize, cornerCount: i32): void {
  const isUsed = takeZeroed(count);
  for (let at = indices; at < indices + 4 * cornerCount; at += 4) store<bool>(isUsed + load<i32>(at), true);
  for (let vertex = 0; vertex < count; vertex++) if (!load<bool>(isUsed + vertex)) memory.fill(vertices + 24 * vertex, 0, 24);
  releaseScratch(isUsed);
}

/** Keeps one of each set of equal vertices, by a hash table. Returns how many are left. */
function weld(vertices: usize, count: i32, indices: usize, cornerCount: i32): i32 {
  const top = scratchTop();
  const mask = -1 >>> clz(count + (count >> 1));
  const slots = takeZeroed(4 * (mask + 1));
  const renamed = take(4 * count);
  let kept = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const from = vertices + 24 * vertex;
    let hash: u32 = 0;
    for (let at = from; at < from + 24; at += 8) hash = scramble(hash + reinterpret<u32>(load<f64>(at) as f32)) ^ load<u32>(at);
    let slot = scramble(hash) & mask;
    while (load<i32>(slots + 4 * slot) != 0 && memory.compare(vertices + 24 * (load<i32>(slots + 4 * slot) - 1), from, 24) != 0) slot = (slot + 1) & mask;
    if (load<i32>(slots + 4 * slot) == 0) {
      memory.copy(vertices + 24 * kept, from, 24);
      store<i32>(slots + 4 * slot, ++kept);
    }
    store<i32>(renamed + 4 * vertex, load<i32>(slots + 4 * slot) - 1);
  }
  for (let at = indices; at < indices + 4 * cornerCount; at += 4) store<i32>(at, load<i32>(renamed + 4 * load<i32>(at)));
  releaseScratch(top);
  return kept;
}

/** Leaves the input as it will read back. */
function storeVertices(mesh: TriangleMesh, input: usize, count: i32): void {
  for (let i = 0; i < 3 * count; i++) {
    const value = load<f64>(input + 8 * i);
    store<f32>(changetype<usize>(mesh) + mesh.vertices + 4 * i, value as f32);
    if (mesh.remainders != 0) store<f32>(changetype<usize>(mesh) + mesh.remainders + 4 * i, (value - (value as f32)) as f32);
    else store<f64>(input + 8 * i, value as f32);
  }
}

/** Lists the boxes of the triangles that have an area, and gives the mesh their bounds. */
function listProperTriangles(mesh: TriangleMesh, vertices: usize, indices: usize, count: i32, items: usize): void {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let index = 0; index < count; index++) {
    const a = itemAt<Place>(vertices, load<i32>(indices + 12 * index));
    const b = itemAt<Place>(vertices, load<i32>(indices + 12 * index, 4));
    const c = itemAt<Place>(vertices, load<i32>(indices + 12 * index, 8));
    const ux = b.x - a.x;
    const uy = b.y - a.y;
    const uz = b.z - a.z;
    const vx = c.x - a.x;
    const vy = c.y - a.y;
    const vz = c.z - a.z;
    const squaredSide = most64(squaredLength(ux, uy, uz), squaredLength(vx, vy, vz));
    if (squaredLength(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx) <= squaredSide * mesh.rounding * mesh.rounding) continue;
    const first = narrowed(a.x, a.y, a.z);
    const second = narrowed(b.x, b.y, b.z);
    const third = narrowed(c.x, c.y, c.z);
    const item = itemAt<TreeItem>(items, mesh.triangleCount++);
    item.enclose(lesser(lesser(first, second), third), greater(greater(first, second), third), index);
    low = lesser(low, withoutW(item.low));
    high = greater(high, item.high);
  }
  mesh.x = ((xOf(low) as f64) + xOf(high)) * 0.5;
  mesh.y = ((yOf(low) as f64) + yOf(high)) * 0.5;
  mesh.z = ((zOf(low) as f64) + zOf(high)) * 0.5;
  mesh.halfX = xOf(high) - mesh.x;
  mesh.halfY = yOf(high) - mesh.y;
  mesh.halfZ = zOf(high) - mesh.z;
}

/** Returns a TriangleMesh with room for the heights, at its `vertices`. */
export function layOutField(columns: i32, rows: i32, sizeX: f64, sizeZ: f64): TriangleMesh {
  resetScratch();
  take(strideOf<TreeItem>() * blocksAlong(columns) * blocksAlong(rows));
  const field = changetype<TriangleMesh>(takeArray<TriangleMesh>(1));
  field.columns = columns;
  field.rows = rows;
  field.halfX = sizeX * 0.5;
  field.halfZ = sizeZ * 0.5;
  field.rounding = min(ROUNDING_SHARE * max(sizeX, sizeZ), MOST_ROUNDING);
  field.vertices = take(4 * columns * rows) - changetype<usize>(field);
  return field;
}

// @inline
function blocksAlong(lines: i32): i32 {
  return (lines + BLOCK_CELLS - 2) / BLOCK_CELLS;
}

/** Its heights lie from `lowest` to `highest`. It is solid below them, for as far as its longer side. Only casts use its tree. */
export function cookField(field: TriangleMesh, lowest: f64, highest: f64): void {
  const items = changetype<usize>(field) - strideOf<TreeItem>() * blocksAlong(field.columns) * blocksAlong(field.rows);
  const floor = lowest - max(field.halfX, field.halfZ) * 2;
  field.y = (floor + highest) * 0.5;
  field.halfY = highest - field.y;
  for (let row = 0; row < field.rows; row++) for (let i = 0; i < field.columns; i++) if (isNaN(heightAt(field, i, row))) field.hasHoles = true;
  let count = 0;
  for (let row = 0; row < field.rows - 1; row += BLOCK_CELLS) {
    for (let column = 0; column < field.columns - 1; column += BLOCK_CELLS) {
      const lastColumn = min(column + BLOCK_CELLS, field.columns - 1);
      const lastRow = min(row + BLOCK_CELLS, field.rows - 1);
      let top: f32 = -Infinity;
      for (let j = row; j <= lastRow; j++) for (let i = column; i <= lastColumn; i++) top = most(top, heightAt(field, i, j));
      if (top == -Infinity) continue;
      const low = narrowed(gridLine(column, field.columns, field.halfX), 0, gridLine(row, field.rows, field.halfZ));
      const high = narrowed(gridLine(lastColumn, field.columns, field.halfX), 0, gridLine(lastRow, field.rows, field.halfZ));
      const item = itemAt<TreeItem>(items, count++);
      item.enclose(f32x4.replace_lane(low, 1, top), f32x4.replace_lane(high, 1, top), ~(((row / BLOCK_CELLS) << 16) | (column / BLOCK_CELLS)));
    }
  }
  field.root = buildTree(changetype<usize>(field), items, count, true);
  field.bytes = scratchTop() - changetype<usize>(field);
  for (let at = changetype<usize>(field) + field.root; at < scratchTop(); at += offsetof<TreeNode>()) changetype<TreeNode>(at).y = splat(floor as f32);
}
