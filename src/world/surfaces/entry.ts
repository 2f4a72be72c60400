import { copyPositions, type IdList } from '../../bridge/copy';
import { NONE, DeformableFlag } from '../../bridge/kernel';
import type { DeformableMesh } from '../../bridge/deformables';
import { openMesh } from '../../input/meshes';
import { findOpenCorner, holdsVolume, nextCorner, pointOf, previousCorner, volumeIn } from '../../math/triangles';
import { type Vec3, ZERO } from '../../math/vec3';
import type { Core } from '../core';
import { makeHandle } from '../handle';
import type { Model } from '../models/model';
import type { ParticleEntry } from '../particles/entry';
import type { Particle } from '../particles/particle';
import type { Registry } from '../registry';
import { type SavedDeformable, DeformableEntry } from '../deformable-entry';
import type { CheckedSkin } from '../../input/skins';
import { type SavedSkin, Skin } from '../skins/skin';
import { Mesh, type SavedMesh } from './mesh';
import { Surface } from './surface';

/** The ids are those of the nodes at which the vertices are drawn. */
interface Drawn extends IdList {
  particles: readonly Particle[];
  indices: Uint32Array<ArrayBuffer>;
  uvs: Float32Array<ArrayBuffer>;
  /** Room for x, y and z of each. */
  scratch: Float64Array;
}

/** A surface as it is drawn. */
export interface Look {
  /** For each drawn vertex. */
  particles: ParticleEntry[];
  uvs: number[];
  /** The drawn vertex at each corner. */
  indices: number[];
}

interface SavedTopology {
  readonly look: Readonly<Look>;
  readonly triangles: SavedMesh;
}

export interface SavedSurface extends SavedDeformable {
  readonly topology: SavedTopology;
  readonly tets: readonly number[];
  readonly openCorner: number;
  readonly restVolume: number;
  readonly isWhole: boolean;
  readonly skin: SavedSkin | undefined;
}

const copyLook = ({ particles, uvs, indices }: Look): Look => ({ particles: particles.slice(), uvs: uvs.slice(), indices: indices.slice() });

export function positionsOf({ kernel }: Core, particles: ParticleEntry[]): Float64Array {
  const positions = new Float64Array(3 * particles.length);
  copyPositions(kernel, { ids: Int32Array.from(particles, ({ id }) => id), count: particles.length }, positions);
  return positions;
}

export class SurfaceEntry extends DeformableEntry<Surface> {
  readonly handle: Surface = makeHandle(Surface, this);
  readonly triangles: Mesh;
  /** Where the origin of its places at rest was in the world. */
  origin: Vec3;
  /** The mesh that a solid is drawn as. */
  model: Model | null = null;
  /** Where it was open when it was made, or -1. */
  private openCorner: number;
  /** Below 0 if it faces inward, and 0 if it was made open. */
  restVolume: number;
  /** Nothing has been cut, torn or removed. */
  isWhole = true;
  readonly skin: Skin | undefined;
  private published: Drawn | null = null;
  /** Until the next cut, tear or removal. It is large and seldom changes, so snapshots share it. */
  private savedTopology: SavedTopology | null = null;

  constructor(
    core: Core,
    public look: Look,
    public tets: readonly number[],
    skin?: CheckedSkin,
  ) {
    super(core, NONE);
    this.vertices = [...new Set(look.particles)];
    const numbers = new Map(this.vertices.map((particle, vertex) => [particle, vertex]));
    const corners = look.indices.map((drawn) => numbers.get(look.particles[drawn]) as number);
    const positions = positionsOf(core, this.vertices);
    const rest = Array.from(positions, (coordinate, i) => coordinate - positions[i % 3]);
    this.origin = positions.length > 0 ? pointOf(positions, 0) : ZERO;
    this.triangles = new Mesh(corners, rest);
    this.openCorner = findOpenCorner(corners);
    this.restVolume = this.openCorner < 0 && holdsVolume(rest, corners) ? volumeIn(rest, corners) : 0;
    if (!skin) return;
    const drawn = look.particles.map((particle) => numbers.get(particle) as number);
    this.skin = new Skin(this, skin, skin.vertices ?? positionsOf(core, look.particles), drawn);
    this.setFlag(DeformableFlag.Skinned, true);
    core.skins.markStale();
  }

  get noun(): string {
    return 'Surface';
  }

  get registry(): Registry<SurfaceEntry> {
    return this.core.surfaces;
  }

  get drawn(): Drawn {
    this.assertAlive();
    return (this.published ??= Object.freeze(this.findDrawn()));
  }

  protected get mesh(): Omit<DeformableMesh, 'nodes'> {
    const { vertices } = this;
    const { corners, rest, isCut } = this.triangles;
    const tets = this.tets.filter((_, i, all) => [0, 1, 2, 3].every((corner) => !vertices[all[(i & ~3) + corner]].isRemoved));
    this.reviewClosure();
    return { rest, triangles: corners, isCut, tets };
  }

  override markStale(): void {
    this.reviewClosure();
    super.markStale();
  }

  override layOut(): [number, number] {
    const counts = super.layOut();
    // A skin damps the motion relative to itself, in place of that other than a rigid body's.
    if (this.skin) this.core.kernel.deformables.set(this.id, 'damping', 0);
    return counts;
  }

  setFlag(flag: number, isSet: boolean): void {
    this.fields.flags = isSet ? this.fields.flags | flag : this.fields.flags & ~flag;
  }

  assertClosed(call: string): void {
    if (this.restVolume === 0) throw openMesh(call, this.look.indices, this.openCorner);
  }

  cut(a: number, b: number): void {
    for (const corner of this.triangles.cornersBetween(a, b)) {
      this.triangles.isCut[Math.floor(corner / 3)] = 1;
      this.isWhole = false;
      this.savedTopology = null;
    }
    this.reviewClosure();
  }

  /** After a tear too. */
  override loseVertex(): void {
    this.topologyChanged();
    this.isWhole = false;
    super.loseVertex();
  }

  topologyChanged(): void {
    if (this.skin) this.core.skins.markStale();
    this.published = null;
    this.savedTopology = null;
  }

  save(): SavedSurface {
    const { tets, openCorner, restVolume, isWhole } = this;
    this.savedTopology ??= { look: copyLook(this.look), triangles: this.triangles.save() };
    return Object.assign(this.saveDeformable(), { topology: this.savedTopology, tets, openCorner, restVolume, isWhole, skin: this.skin?.save() });
  }

  override load(saved: SavedSurface): void {
    super.load(saved);
    this.tets = saved.tets;
    this.openCorner = saved.openCorner;
    this.restVolume = saved.restVolume;
    this.isWhole = saved.isWhole;
    if (saved.skin) this.skin?.load(saved.skin);
    if (saved.topology === this.savedTopology) return;
    this.look = copyLook(saved.topology.look);
    this.triangles.load(saved.topology.triangles);
    this.savedTopology = saved.topology;
    this.published = null;
  }

  protected override release(): void {
    super.release();
    if (this.skin) this.core.skins.markStale();
  }

  private reviewClosure(): void {
    // A hole lets the air out.
    if (!this.isWhole) this.fields.pressure = 0;
    this.setFlag(DeformableFlag.Closed, this.isWhole && (this.fields.pressure > 0 || this.tets.length > 0));
  }

  private isAlive(corner: number): boolean {
    const { vertices } = this;
    const { corners } = this.triangles;
    return !(vertices[corners[corner]].isRemoved || vertices[corners[nextCorner(corner)]].isRemoved || vertices[corners[previousCorner(corner)]].isRemoved);
  }

  /** A removed vertex is drawn at a living neighbour, so that a mesh with the old indices shows no spike. */
  private findDrawn(): Drawn {
    const { triangles, look } = this;
    const nodes = this.vertices.map(({ id, isRemoved }) => (isRemoved ? NONE : id));
    const reached = nodes.includes(NONE) ? [...nodes.keys()].filter((vertex) => nodes[vertex] !== NONE) : [];
    for (const vertex of reached) {
      for (const neighbour of triangles.fanOf(vertex).flatMap((corner) => triangles.facing(corner))) {
        if (nodes[neighbour] !== NONE) continue;
        nodes[neighbour] = nodes[vertex];
        reached.push(neighbour);
      }
    }
    return {
      ids: new Int32Array(look.particles.map(({ vertex }) => nodes[vertex])),
      count: look.particles.length,
      particles: Object.freeze(look.particles.map(({ handle }) => handle)),
      indices: new Uint32Array(look.indices.filter((_, corner) => this.isAlive(corner))),
      uvs: new Float32Array(look.uvs),
      scratch: new Float64Array(3 * look.particles.length),
    };
  }
}
