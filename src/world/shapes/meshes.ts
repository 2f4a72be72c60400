// Triangle meshes and height fields.
import type { Form } from '../../bridge/forms';
import { type CookedMesh, cookField, cookMesh } from '../../bridge/cooking';
import { ShapeType } from '../../bridge/kernel';
import { shellMass, solidMass } from '../../geometry/mass';
import { type Check, isList, wholeBetween, wrongType } from '../../input/checks';
import { limits } from '../../input/limits';
import { size } from '../../input/quantities';
import { nextCorner } from '../../math/triangles';
import { assertCorners, assertSize, cornersOf, heights, indices, points, scale, type Scaled, scaledVertices, scaleOf } from './arrays';
import { type Descriptor, NO_MASS } from './descriptor';
import type { ShapeMesh } from './types';

interface Mesh extends Scaled {
  indices?: Uint32Array;
}

interface Field {
  heights: Float32Array;
  columns: number;
  rows: number;
  size: { x: number; z: number };
}

/** In bounding radii: the least thickness that a mesh counts as having, for tolerances and beside solids in one body. */
const THIN = 0.02;

function formOf(type: number, { cooked, centre, half }: CookedMesh): Form {
  const outerRadius = half.length();
  return { type, centre, half, innerRadius: Math.max(Math.min(...half.toArray()), THIN * outerRadius) / 2, outerRadius, cooked };
}

/** The three sides of each triangle. */
function wireframeOf({ vertices, indices: corners }: ShapeMesh): Float32Array {
  const lines = new Float32Array(6 * corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      lines[6 * corner + axis] = vertices[3 * corners[corner] + axis];
      lines[6 * corner + 3 + axis] = vertices[3 * corners[nextCorner(corner)] + axis];
    }
  }
  return lines;
}

const masses = /* @__PURE__ */ new WeakMap<Mesh, ReturnType<Descriptor<Mesh>['mass']>>();

function weighMesh(mesh: Mesh): ReturnType<Descriptor<Mesh>['mass']> {
  const [vertices, corners] = [scaledVertices(mesh), cornersOf(mesh)];
  const solid = solidMass(vertices, corners);
  if (solid) return solid;
  const { volume: area } = shellMass(vertices, corners, 1);
  return { ...shellMass(vertices, corners, (THIN / 2) * Math.sqrt(area)), needsMass: true };
}

const trianglesOfMesh = (mesh: Mesh): ShapeMesh => ({ vertices: new Float32Array(scaledVertices(mesh)), indices: cornersOf(mesh) });

export const MESH: Descriptor<Mesh> = {
  fields: { vertices: points, indices, scale },
  optional: ['indices', 'scale'],
  bulk: 'vertices',
  form(mesh, call, field) {
    assertCorners(mesh, call, `${field}.`);
    const corners = mesh.indices;
    const cooked = cookMesh(mesh.vertices, corners, scaleOf(mesh));
    if (!cooked)
      throw new RangeError(
        `${call}: ${field} must have a triangle with an area, and none of its ${(corners?.length ?? mesh.vertices.length / 3) / 3} has one.`,
      );
    assertSize(cooked.centre, cooked.half, call, field);
    return formOf(ShapeType.Mesh, cooked);
  },
  mass(mesh) {
    const mass = masses.get(mesh) ?? weighMesh(mesh);
    masses.set(mesh, mass);
    return mass;
  },
  outline: (mesh) => wireframeOf(trianglesOfMesh(mesh)),
  mesh: trianglesOfMesh,
};

const extent: Check<Field['size']> = (value, call, field) => {
  const isPair = isList(value) && value.length === 2;
  if (!isPair && (typeof value !== 'object' || value === null || isList(value))) throw wrongType(call, field, '{ x, z } or [x, z]', value);
  const parts = value as Record<string | number, unknown>;
  return Object.freeze({ x: size(parts[isPair ? 0 : 'x'], call, `${field}.x`), z: size(parts[isPair ? 1 : 'z'], call, `${field}.z`) });
};

/** As the kernel makes them. A hole's vertex is at height 0, and in no triangle. */
function trianglesOfField({ heights: all, columns, rows, size: { x, z } }: Field): ShapeMesh {
  const vertices = new Float32Array(3 * all.length);
  const corners = new Uint32Array(6 * (columns - 1) * (rows - 1));
  let count = 0;
  const add = (a: number, b: number, c: number): void => {
    if (Number.isNaN(all[a] + all[b] + all[c])) return;
    corners[count++] = a;
    corners[count++] = b;
    corners[count++] = c;
  };
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      vertices[3 * at] = (column / (columns - 1) - 0.5) * x;
      vertices[3 * at + 1] = all[at] || 0;
      vertices[3 * at + 2] = (row / (rows - 1) - 0.5) * z;
      if (row === rows - 1 || column === columns - 1) continue;
      add(at, at + columns, at + 1);
      add(at + columns + 1, at + 1, at + columns);
    }
  }
  return { vertices, indices: corners.slice(0, count) };
}

const side = wholeBetween(2, limits.heightfieldSide);

export const HEIGHTFIELD: Descriptor<Field> = {
  fields: { heights, columns: side, rows: side, size: extent },
  bulk: 'heights',
  form({ heights: all, columns, rows, size: { x, z } }, call, field) {
    if (all.length !== columns * rows)
      throw new RangeError(`${call}: ${field}.heights must hold columns × rows = ${columns * rows} numbers, got ${all.length}.`);
    return formOf(ShapeType.HeightField, cookField(all, columns, rows, x, z));
  },
  mass: () => NO_MASS,
  outline: (field) => wireframeOf(trianglesOfField(field)),
  mesh: trianglesOfField,
};
