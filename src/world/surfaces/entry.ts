import { copyPositions, type IdList } from '../../bridge/copy';
import { NONE } from '../../bridge/kernel';
import { anything, listOf, text, wholeBetween } from '../../input/checks';
import { limits } from '../../input/limits';
import { readOptions, required } from '../../input/options';
import type { Core } from '../core';
import { Entry } from '../entry';
import { liveEntryOf, makeHandle } from '../handle';
import { ParticleEntry } from '../particles/entry';
import type { Particle } from '../particles/particle';
import type { Registry } from '../registry';
import { Mesh, nextCorner, NO_CORNER, previousCorner } from './mesh';
import { Surface } from './surface';
import { tether } from './tethers';

/** The ids are those of the nodes at which the vertices are drawn. */
interface Drawn extends IdList {
  indices: Uint32Array<ArrayBuffer>;
}

export class SurfaceEntry extends Entry<Surface> {
  readonly handle: Surface = makeHandle(Surface, this);
  readonly particles: readonly Particle[];
  readonly mesh: Mesh;
  /** Room for x, y and z of each vertex. */
  readonly scratch: Float64Array;
  /** The node of each vertex, or NONE once it is removed. */
  private readonly nodes: Int32Array;
  private published: Drawn | null = null;

  constructor(
    core: Core,
    private readonly vertices: ParticleEntry[],
    corners: Uint32Array,
  ) {
    super(core, core.kernel.call.addSheet(vertices.length));
    this.particles = Object.freeze(vertices.map((vertex) => vertex.handle));
    this.nodes = Int32Array.from(vertices, (vertex) => vertex.id);
    this.scratch = new Float64Array(3 * vertices.length);
    copyPositions(core.kernel, { ids: this.nodes, count: vertices.length }, this.scratch);
    this.mesh = new Mesh(corners, this.scratch);
    vertices.forEach((particle, vertex) => {
      particle.surface = this;
      particle.vertex = vertex;
      core.kernel.call.setVertex(this.id, vertex, particle.id);
    });
    this.markStale();
  }

  get noun(): string {
    return 'Surface';
  }

  get registry(): Registry<SurfaceEntry> {
    return this.core.surfaces;
  }

  get drawn(): Drawn {
    this.assertAlive();
    return (this.published ??= this.findDrawn());
  }

  markStale(): void {
    this.core.staleSurfaces.add(this);
  }

  cut(a: number, b: number): void {
    this.mesh.visitSides(a, b, (side) => (this.mesh.isCut[side] = 1));
  }

  loseVertex(vertex: number): void {
    this.nodes[vertex] = NONE;
    this.published = null;
    this.markStale();
  }

  /** Brings the kernel's plan up to date. */
  plan(): void {
    tether(this.kernel, this.id, this.mesh, this.nodes);
    this.kernel.call.weave(this.id);
  }

  /** A removed vertex is drawn at a living neighbour, so that a mesh with the old indices shows no spike. */
  private findDrawn(): Drawn {
    const { corners, firstCorner, sibling } = this.mesh;
    const { nodes } = this;
    const ids = nodes.slice();
    const reached = nodes.includes(NONE) ? [...nodes.keys()].filter((vertex) => nodes[vertex] !== NONE) : [];
    for (const vertex of reached) {
      for (let corner = firstCorner[vertex]; corner !== NO_CORNER; corner = sibling[corner]) {
        for (const neighbour of [corners[nextCorner(corner)], corners[previousCorner(corner)]]) {
          if (ids[neighbour] !== NONE) continue;
          ids[neighbour] = ids[vertex];
          reached.push(neighbour);
        }
      }
    }
    const isAlive = (corner: number): boolean => nodes[corners[corner]] !== NONE;
    return {
      ids,
      count: ids.length,
      indices: corners.filter((_, corner) => isAlive(corner) && isAlive(nextCorner(corner)) && isAlive(previousCorner(corner))),
    };
  }

  protected release(): void {
    for (const particle of this.vertices) particle.surface = null;
    this.kernel.call.removeSheet(this.id);
    this.core.staleSurfaces.delete(this);
  }
}

const SURFACE_OPTIONS = {
  particles: listOf(anything, limits.particles),
  indices: listOf(anything, 3 * limits.trianglesPerSurface),
  name: text,
  userData: anything,
};

export function addSurface(core: Core, options: unknown): Surface {
  core.assertAlive();
  const given = readOptions(SURFACE_OPTIONS, options, 'addSurface');
  const vertices = readVertices(core, required(given.particles, 'addSurface', 'particles'));
  const indices = required(given.indices, 'addSurface', 'indices');
  if (indices.length % 3 !== 0) throw new RangeError(`addSurface: indices must hold three numbers for each triangle, got ${indices.length}.`);
  const index = wholeBetween(0, vertices.length - 1);
  const corners = Uint32Array.from(indices, (value, i) => index(value, 'addSurface', `indices[${i}]`));
  core.surfaces.assertRoom('addSurface');
  core.names.assertFree(given.name, 'addSurface');
  return new SurfaceEntry(core, vertices, corners).enlist(given.name, given.userData);
}

function readVertices(core: Core, particles: unknown[]): ParticleEntry[] {
  const seen = new Set<ParticleEntry>();
  return particles.map((particle, i) => {
    const entry = liveEntryOf(core, ParticleEntry, particle, 'addSurface', `particles[${i}]`, 'a Particle');
    if (entry.surface || seen.has(entry))
      throw new RangeError(`addSurface: particles[${i}] is already a vertex of ${entry.surface ? 'another' : 'this'} surface.`);
    seen.add(entry);
    return entry;
  });
}
