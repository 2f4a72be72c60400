import { flag } from '../input/checks';
import { bits, color, friction, group, MIX_OPTIONS, share } from '../input/quantities';
import type { MixOptions } from './mixing';

/** How a particle or a body meets others. */
export interface MaterialOptions extends MixOptions {
  /** Coulomb's coefficient. A pair takes the geometric mean, unless a `frictionMix` says otherwise. Default: 0.5. */
  friction?: number;
  /** The share of its approach speed that a bounce gives back, from 0 to 1. A pair takes the larger, unless a `restitutionMix` says otherwise. Default: 0. */
  restitution?: number;
  /** The layers that it is on, as 32 bits. A pair collides when each one's layer meets the other's mask. Default: 1. */
  layer?: number;
  /** The layers that it collides with, as 32 bits. Default: all. */
  mask?: number;
  /** Things with the same group, other than 0, never collide. Default: 0. */
  group?: number;
  /** While false, it keeps its state but neither moves nor collides, and its constraints rest. Default: true. */
  enabled?: boolean;
  /** 0xRRGGBB, for viewers. Default: none. */
  color?: number;
}

/** What every handle can be given. */
export interface HandleOptions {
  /** Unique in a world, for {@link World.find}. Default: none. */
  name?: string;
  /** Yours to use. Default: none. */
  userData?: unknown;
}

export const DEFAULT_FRICTION = 0.5;
export const DEFAULT_LAYER = 1;

export const MATERIAL_OPTIONS = { friction, restitution: share, ...MIX_OPTIONS, layer: bits, mask: bits, group, enabled: flag, color };
