import { between } from '../input/checks';
import { readOptions, required } from '../input/options';
import { ALL_BITS, bits, size } from '../input/quantities';
import type { Vec3Like } from '../math/vec3';
import { point } from '../math/vectors';
import type { Core } from './core';

/** The options of {@link World.explode}. */
export interface ExplosionOptions {
  /** Its centre, in metres. */
  position: Vec3Like;
  /** Metres from the centre at which it has faded to nothing. */
  radius: number;
  /** Newton-seconds for each square metre that faces it, at the centre. Below 0, it pulls. */
  impulse: number;
  /** The layers that it pushes, as 32 bits. Default: all. */
  mask?: number;
}

const EXPLOSION_OPTIONS = { position: point, radius: size, impulse: between(-1e15, 1e15), mask: bits };

export function explode({ kernel }: Core, options: unknown): void {
  const call = 'explode';
  const { position, radius, impulse, mask = ALL_BITS } = readOptions(EXPLOSION_OPTIONS, options, call);
  const { x, y, z } = required(position, call, 'position');
  kernel.call.explode(x, y, z, required(radius, call, 'radius'), required(impulse, call, 'impulse'), mask);
}
