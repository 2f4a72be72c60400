import { wrongType } from '../input/checks';
import { Assembly, type Embedding, type EmbedOptions, Surface } from '../world';

/**
 * Lets a coarse cloth or solid carry a fine mesh, which may lie off the cloth or outside the solid.
 *
 * @param soft - A surface, or what a builder made that has one.
 */
export function embed(soft: Assembly | Surface, options: EmbedOptions): Embedding {
  if (soft instanceof Surface) return soft.embed(options);
  if (!(soft instanceof Assembly)) throw wrongType('embed', 'soft', 'a cloth, a soft body or a Surface', soft);
  const { surfaces, kind } = soft;
  if (surfaces.length !== 1) throw new RangeError(`embed: soft must have one surface, got a ${JSON.stringify(kind)} with ${surfaces.length}.`);
  return surfaces[0].embed(options);
}
