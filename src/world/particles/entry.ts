import { NodeFlag } from '../../bridge/kernel';
import { readOptions, required } from '../../input/options';
import { ALL_BITS } from '../../input/quantities';
import type { ConstraintEntry } from '../constraints/entry';
import type { Core } from '../core';
import { makeHandle } from '../handle';
import { DEFAULT_FRICTION, DEFAULT_LAYER } from '../material';
import { writeMixRules } from '../mixing';
import { NodeEntry, type SavedNode } from '../node-entry';
import type { Registry } from '../registry';
import type { DeformableEntry } from '../deformable-entry';
import { PARTICLE_OPTIONS } from './options';
import { Particle } from './particle';

const DEFAULT_RADIUS = 0.1;

export interface SavedParticle extends SavedNode {
  readonly deformable: DeformableEntry | null;
  readonly vertex: number;
}

export class ParticleEntry extends NodeEntry<Particle> {
  readonly handle: Particle = makeHandle(Particle, this);
  deformable: DeformableEntry | null = null;
  /** Its place among the vertices of that. */
  vertex = 0;

  get noun(): string {
    return 'Particle';
  }

  get registry(): Registry<ParticleEntry> {
    return this.core.particles;
  }

  get isPinned(): boolean {
    return this.kernel.nodes.hasFlag(this.id, NodeFlag.Fixed);
  }

  setMode(isPinned: boolean, isEnabled: boolean): void {
    if (isPinned === this.isPinned && isEnabled === this.isEnabled) return;
    this.kernel.call.setMode(this.id, modeOf(isPinned, isEnabled));
    this.markDeformablesStale();
  }

  /** Its own, and those that are tied to it, whose tethers may end on it. */
  markDeformablesStale(): void {
    this.deformable?.markStale();
    if (this.core.surfaces.count > 0) for (const tie of this.ties) (tie as ConstraintEntry).markDeformablesStale();
  }

  save(): SavedParticle {
    const { id, name, assembly, color, deformable, vertex } = this;
    return { id, name, assembly, color, deformable, vertex };
  }

  override load(saved: SavedParticle): void {
    super.load(saved);
    this.deformable = saved.deformable;
    this.vertex = saved.vertex;
  }

  protected releaseNode(): void {
    this.deformable?.loseVertex();
    this.kernel.call.removeNode(this.id);
  }
}

const modeOf = (isPinned: boolean, isEnabled: boolean): number => (isPinned ? NodeFlag.Fixed : 0) | (isEnabled ? 0 : NodeFlag.Disabled);

export function addParticle(core: Core, options: unknown): Particle {
  const { call, traits } = core.kernel;
  const given = readOptions(PARTICLE_OPTIONS, options, 'addParticle');
  const { x, y, z } = required(given.position, 'addParticle', 'position');
  core.particles.assertRoom('addParticle');
  core.names.assertFree(given.name, 'addParticle');

  const id = call.addNode(NodeFlag.Particle | modeOf(given.pinned ?? false, given.enabled ?? true) | (given.contactEvents ? NodeFlag.Watched : 0), x, y, z);
  traits.set(id, 'radius', given.radius ?? DEFAULT_RADIUS);
  traits.set(id, 'mass', given.mass ?? 1);
  traits.set(id, 'friction', given.friction ?? DEFAULT_FRICTION);
  traits.set(id, 'restitution', given.restitution ?? 0);
  traits.set(id, 'gravityScale', given.gravityScale ?? 1);
  traits.set(id, 'layer', given.layer ?? DEFAULT_LAYER);
  traits.set(id, 'mask', given.mask ?? ALL_BITS);
  traits.set(id, 'group', given.group ?? 0);
  traits.set(id, 'family', core.building?.family ?? 0);
  writeMixRules(core.kernel, 'traits', id, given);
  call.materialChanged(id);
  call.shapeChanged(id);
  if (given.velocity) call.setVelocity(id, given.velocity.x, given.velocity.y, given.velocity.z);

  const entry = new ParticleEntry(core, id);
  entry.color = given.color;
  return entry.enlist(given.name, given.userData);
}
