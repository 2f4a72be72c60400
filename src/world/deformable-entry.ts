import { NONE } from '../bridge/kernel';
import { type DeformableMesh, layOutDeformable } from '../bridge/deformables';
import { Entry, type SavedEntry } from './entry';
import type { Handle } from './handle';
import type { ParticleEntry } from './particles/entry';

/** The fields of a deformable's record that its options set, with the values that switch each off. */
const SHEET_FIELDS = { bendCompliance: Infinity, drag: 0, tearForce: Infinity, pressure: 0, damping: 0, shearCompliance: Infinity, flags: 0 };

export type DeformableField = keyof typeof SHEET_FIELDS;

export interface SavedDeformable extends SavedEntry {
  readonly vertices: readonly ParticleEntry[];
  /** No registry saves these, and they keep their places. */
  readonly removedVertices: readonly { particle: ParticleEntry; deformable: DeformableEntry | null; vertex: number }[];
  readonly fields: Readonly<Record<DeformableField, number>>;
}

/** A surface or a rope: particles with a mesh over them. Its id is NONE until it needs a deformable in the kernel. */
export abstract class DeformableEntry<H extends Handle = Handle> extends Entry<H> {
  /** A removed one keeps its place. */
  vertices: ParticleEntry[] = [];
  readonly fields = { ...SHEET_FIELDS };

  /** What the kernel is to cook, without the nodes. */
  protected abstract get mesh(): Omit<DeformableMesh, 'nodes'>;

  /** A constraint between two of its vertices was removed. */
  abstract cut(a: number, b: number): void;

  set(field: DeformableField, value: number): void {
    this.assertAlive();
    if (this.fields[field] === value) return;
    this.fields[field] = value;
    this.markStale();
  }

  /** Before any of its links is removed or moved, and after any other edit. */
  markStale(): void {
    const { staleDeformables, kernel } = this.core;
    if (this.id === NONE || staleDeformables.has(this)) return;
    staleDeformables.add(this);
    kernel.call.uncookDeformable(this.id);
  }

  /** Whether it can do without its deformable, and lets another take its particles. */
  get isPlain(): boolean {
    return false;
  }

  loseVertex(): void {
    this.markStale();
  }

  /** Brings the kernel's cooked data up to date. */
  cook(): void {
    const { kernel, staleDeformables } = this.core;
    if (this.id === NONE) this.id = kernel.call.addDeformable();
    else this.markStale();
    this.vertices.forEach((particle, vertex) => {
      if (particle.deformable !== this) particle.deformable?.release();
      particle.deformable = this;
      particle.vertex = vertex;
    });
    // Waking reads the cooked data that is about to be dropped.
    kernel.call.wakeDeformable(this.id);
    kernel.call.startDeformable(this.id, ...this.layOut());
    staleDeformables.delete(this);
  }

  /** Gives the kernel its fields and its mesh. Returns the numbers of its triangles and of its tetrahedra. */
  layOut(): [number, number] {
    const { kernel } = this.core;
    const { mesh, fields } = this;
    for (const field of Object.keys(fields) as DeformableField[]) kernel.deformables.set(this.id, field, fields[field]);
    return layOutDeformable(kernel, this.id, { ...mesh, nodes: this.vertices.map(({ id, isRemoved }) => (isRemoved ? NONE : id)) });
  }

  override load(saved: SavedDeformable): void {
    super.load(saved);
    this.vertices = saved.vertices.slice();
    for (const { particle, deformable, vertex } of saved.removedVertices) {
      particle.deformable = deformable;
      particle.vertex = vertex;
    }
    Object.assign(this.fields, saved.fields);
  }

  protected saveDeformable(): SavedDeformable {
    const { id, name, assembly } = this;
    const removedVertices = this.vertices
      .filter((particle) => particle.isRemoved)
      .map((particle) => ({ particle, deformable: particle.deformable, vertex: particle.vertex }));
    return { id, name, assembly, vertices: this.vertices.slice(), removedVertices, fields: { ...this.fields } };
  }

  protected release(): void {
    if (this.id === NONE) return;
    for (const particle of this.vertices) particle.deformable = null;
    this.kernel.call.removeDeformable(this.id);
    this.core.staleDeformables.delete(this);
    this.id = NONE;
  }
}
