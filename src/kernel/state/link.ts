// The record of a link: a distance constraint or a joint between two nodes.
import { recordAt, table, TableId } from '../memory/tables';
import { LinkBatch } from './cooked';
import { deformableAt } from './deformable';
import { Edge } from './edge';
import { Node, nodeAt, NodeFlag, traitsAt } from './node';

/** The fraction of a rigid link's compression that one pass corrects. With full correction, creases that are about to buckle jitter for ever. */
export const COMPRESSION_SHARE: f32 = 0.3;

export enum LinkFlag {
  Slack = 1,
  /** Its ends do not collide with each other. */
  PassThrough = 2,
  /** It exerts no force, and is there only to be PassThrough. */
  Inert = 4,
  /** Its group is too dense for the direct solver. */
  Dense = 8,
  /** It broke in this tick, and waits for the bridge to remove it. */
  Broken = 16,
  /** It is in a LinkBatch of a deformable, which solves it and stores its tension. */
  Batched = 32,
  /** It constrains two bodies as its Joint says, and its length is ignored. */
  Joint = 64,
  /** Its tension exceeded the tear force of its deformable in this tick, and it waits for the bridge to make the tear. */
  Torn = 128,
  /** It is a joint, and some coupling has a term on it. */
  Coupled = 256,
}

/** How much work a link is for the iterative solver. */
export enum LinkKind {
  Rigid,
  Slack,
  General,
  Joint,
}

/** A distance constraint. The bridge writes the fields down to `flags`. */
@unmanaged
export class Link extends Edge {
  restLength: f64;
  compliance: f64;
  damping: f64;
  breakForce: f64;
  flags: i32;
  /** The nodes between which it acts: a particle itself, or an anchor on a body. */
  pointA: i32;
  pointB: i32;
  /** Newtons, as a mean over the last tick. */
  tension: f32;
  /** Newtons in the last substep. */
  lastTension: f32;
  /** The velocity of `b` relative to `a`, smoothed over a few ticks. Only the direct solver keeps it. */
  smoothedVelocityX: f32;
  smoothedVelocityY: f32;
  smoothedVelocityZ: f32;
  /** If it is Batched: the offset of its lane in the deformable's cooked data. */
  lane: usize;
  joint: i32;
  /** Newtons that tethers have carried in its place. */
  tetherTension: f32;
  /** Metres of rest-length compensation (see ../solver/links/compensation.ts). Unused if it is Batched. */
  compensation: f32;
  /** Metres: the width of cloth that it stands for, if the cloth can tear. */
  width: f32;
  /** Metres by which its rest length grows during the next tick, ending at `restLength`. The bridge writes it. */
  reeled: f32;

  @inline
  has(flags: i32): bool {
    return (this.flags & flags) != 0;
  }

  @inline
  get kind(): i32 {
    if (this.has(LinkFlag.Joint)) return LinkKind.Joint;
    if (this.compliance > 0 || this.breakForce < Infinity) return LinkKind.General;
    return this.has(LinkFlag.Slack) ? LinkKind.Slack : LinkKind.Rigid;
  }
}

// @inline
export function linkAt(id: i32): Link {
  return recordAt<Link>(TableId.Links, id);
}

/** The point at one end. A key is 2 × a link's id + the side. */
// @inline
export function pointAt(key: i32): i32 {
  return key & 1 ? linkAt(key >> 1).pointB : linkAt(key >> 1).pointA;
}

export function linkTension(id: i32): f32 {
  const link = linkAt(id);
  return link.has(LinkFlag.Batched) ? load<f32>(deformableAt(traitsAt(link.a).deformable).cooked + link.lane, offsetof<LinkBatch>('lambdaSum')) : link.tension;
}

/** Marks a link as broken by a mean force of `tension`, and lists it for the bridge. */
export function breakLink(id: i32, tension: f32): void {
  const link = linkAt(id);
  link.flags |= LinkFlag.Broken;
  link.tension = tension;
  table(TableId.Broken).push(id);
}

/** Flags both ends, so that the next tick projects the link back to its length. */
export function displaceEnds(link: i32): void {
  nodeAt(linkAt(link).a).flags |= NodeFlag.Displaced;
  nodeAt(linkAt(link).b).flags |= NodeFlag.Displaced;
}

/** Whether a link between two nodes has nothing to do: one is disabled, or both are fixed. */
// @inline
export function suspends(a: Node, b: Node): bool {
  return ((a.flags | b.flags) & NodeFlag.Disabled) != 0 || (a.flags & b.flags & NodeFlag.Fixed) != 0;
}
