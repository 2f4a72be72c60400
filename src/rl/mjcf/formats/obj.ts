// Wavefront OBJ. The parser takes a missing number for 0, so such lines are refused first.
import ObjFile from 'obj-file-parser';
import { areaVector } from '../../../geometry/points';
import type { Source } from '../files';
import { DECIMAL, refuseLine, textOf, type Triangles } from './source';

const STATEMENT = /^[ \t]*([vfog])(?![^\s#])([^#\n]*)/gm;
/** A weight or a colour may follow. */
const VERTEX = new RegExp(String.raw`^(?:\s+${DECIMAL}){3}(?:\s|$)`);
const CORNER = /^-?[1-9]\d*(?:\/-?\d*){0,2}$/;

/** Only vertices and faces. As in MuJoCo, the faces are those of the first object or group that has any, and the vertices are all. */
function statementsOf(text: string): string {
  const kept: string[] = [];
  let [hasFaces, isFirst] = [false, true];
  for (const { 1: keyword, 2: rest, index } of text.matchAll(STATEMENT)) {
    if (keyword === 'v') kept.push(VERTEX.test(rest) ? `v${rest}` : refuseLine(text, index, '"v" and three numbers'));
    else if (keyword !== 'f') isFirst &&= !hasFaces;
    else {
      const corners = rest.trim().split(/\s+/);
      if (corners.length < 3 || !corners.every((corner) => CORNER.test(corner))) refuseLine(text, index, '"f" and at least three vertices, from 1');
      if (isFirst) kept.push(`f${rest}`);
      hasFaces = true;
    }
  }
  return kept.join('\n');
}

export function readObj(source: Source): Triangles {
  const model = new ObjFile(statementsOf(textOf(source).replaceAll('\\\n', ' '))).parse().models.at(0);
  const vertices = Float32Array.from(model?.vertices.flatMap(({ x, y, z }) => [x, y, z]) ?? []);
  const points = Float64Array.from(vertices);
  const [corners, reversed]: [number[], Set<number>] = [[], new Set()];
  for (const face of model?.faces ?? []) {
    const polygon = face.vertices.map(({ vertexIndex }) => vertexIndex - 1);
    const first = corners.length / 3;
    for (let i = 2; i < polygon.length; i++) corners.push(polygon[0], polygon[i - 1], polygon[i]);
    // MuJoCo takes a quadrilateral for these two triangles, even if it is concave.
    if (polygon.length <= 4) continue;
    const areas = polygon.slice(2).map((_, i) => areaVector(points, polygon[0], polygon[i + 1], polygon[i + 2]).slice());
    const normal = areas.reduce((sum, area) => sum.map((part, axis) => part + area[axis]));
    areas.forEach(([x, y, z], i) => x * normal[0] + y * normal[1] + z * normal[2] < 0 && reversed.add(first + i));
  }
  return { vertices, corners, reversed };
}
