// The private side of an embedding. It holds nothing that a snapshot needs: it follows from the surface, and notices when that changes.
import { NONE } from '../../geometry/triple-table';
import type { FloatArray } from '../../input/output';
import type { Particle } from '../particles/particle';
import type { SurfaceEntry } from '../surfaces/entry';
import { writeNormals } from '../surfaces/normals';
import { Binding, Carrier } from './binding';
import { Bridges } from './bridges';
import type { Model } from './model';

interface Layout {
  /** The surface has a new one after each tear, removal and restore that changes it. */
  readonly drawn: object;
  /** For each of the surface's vertices, the drawn vertex that says where it is. */
  readonly sources: Int32Array;
  readonly corners: Int32Array;
  /** For each cell, 1 if one of its particles was removed. */
  readonly isLost: Uint8Array;
}

function layOut({ drawn, look, vertices, tets, triangles }: SurfaceEntry, width: number): Layout {
  const corners = Int32Array.from(width === 4 ? tets : triangles.corners);
  const sources = new Int32Array(vertices.length).fill(NONE);
  look.particles.forEach(({ vertex, isRemoved }, source) => isRemoved || (sources[vertex] = source));
  const isLost = new Uint8Array(corners.length / width);
  const spare = sources.find((source) => source !== NONE) ?? 0;
  corners.forEach((vertex, corner) => {
    if (!vertices[vertex].isRemoved) return;
    const first = corner - (corner % width);
    isLost[first / width] = 1;
    // It is drawn at a neighbour, so that a mesh with the old indices shows no spike.
    for (let other = first; other < first + width; other++) if (sources[vertex] === NONE) sources[vertex] = sources[corners[other]];
  });
  return { drawn, corners, isLost, sources: sources.map((source) => (source === NONE ? spare : source)) };
}

/** Where each vertex is drawn, which for skinned cloth also depends on its last pose. */
function readPlaces({ handle, drawn }: SurfaceEntry, { sources }: Layout, out: Float64Array): void {
  const all = handle.readVertices(drawn.scratch);
  for (let vertex = 0; vertex < sources.length; vertex++) for (let axis = 0; axis < 3; axis++) out[3 * vertex + axis] = all[3 * sources[vertex] + axis];
}

export class Carried {
  private readonly binding: Binding;
  private layout: Layout;
  private carrier: Carrier;
  private bridges?: Bridges;
  /** Of the present layout, once they have been asked for. */
  private kept?: Uint32Array<ArrayBuffer>;
  private scratch?: Float64Array;

  constructor(
    readonly entry: SurfaceEntry,
    readonly model: Model,
    isAtRest: boolean,
    call: string,
  ) {
    const width = entry.tets.length > 0 ? 4 : 3;
    const { corners, isLost, sources } = (this.layout = layOut(entry, width));
    const points = Float64Array.from(entry.triangles.rest);
    if (!isAtRest) readPlaces(entry, this.layout, points);
    const origin = isAtRest ? entry.origin.toArray() : [...points.subarray(0, 3)];
    if (!isAtRest) points.forEach((value, i) => (points[i] = value - origin[i % 3]));
    this.binding = new Binding(points, corners, width, isAtRest ? new Uint8Array(isLost.length) : isLost, model.vertices, origin, call);
    this.carrier = new Carrier(this.binding, corners, sources.length, isLost);
  }

  get indices(): Uint32Array<ArrayBuffer> {
    this.review();
    return (this.kept ??= this.findKept());
  }

  writeVertices(out: FloatArray): void {
    this.binding.writeVertices(this.posed(), out);
  }

  writeNormals(out: FloatArray): void {
    const { vertices, normals } = this.model;
    if (normals) {
      this.binding.writeNormals(this.posed(), normals, out);
      return;
    }
    this.writeVertices((this.scratch ??= new Float64Array(vertices.length)));
    writeNormals(this.scratch, this.indices, out);
  }

  particleAt(vertex: number): Particle {
    this.review();
    return this.entry.vertices[this.layout.corners[this.binding.leadingCornerOf(vertex)]].handle;
  }

  private review(): void {
    const { entry, binding } = this;
    if (entry.drawn === this.layout.drawn) return;
    const { corners, sources, isLost } = (this.layout = layOut(entry, binding.width));
    this.carrier = new Carrier(binding, corners, sources.length, isLost);
    this.kept = undefined;
  }

  private posed(): Carrier {
    this.review();
    const { entry, carrier } = this;
    readPlaces(entry, this.layout, carrier.positions);
    carrier.findMaps();
    return carrier;
  }

  /** Without the triangles that bridge a tear, or whose cells are lost. */
  private findKept(): Uint32Array<ArrayBuffer> {
    const { indices } = this.model;
    const { cells, width } = this.binding;
    const { corners, isLost } = this.layout;
    if (this.entry.isWhole) return indices.slice();
    const isTorn = width === 3 ? (this.bridges ??= new Bridges(indices, cells, corners, this.entry.triangles.rest)).tornIn(corners) : undefined;
    const isDropped = new Uint8Array(indices.length / 3);
    for (let corner = 0; corner < indices.length; corner++) if (isLost[cells[indices[corner]]] || isTorn?.(corner)) isDropped[Math.floor(corner / 3)] = 1;
    return indices.filter((_, corner) => !isDropped[Math.floor(corner / 3)]);
  }
}
