// The rules by which two frictions, or two restitutions, give that of a pair, and their form in the kernel.
import { FrictionMix, type Kernel } from '../bridge/kernel';
import { type MixRule, MIX_RULES } from '../input/quantities';

/** How a pair's friction and restitution follow from those of its two parts. */
export interface MixOptions {
  /** The rule for the friction of its pairs. Default: none, which leaves it to the other part, or else to the world's `frictionMix`. */
  frictionMix?: MixRule;
  /** The rule for the restitution of its pairs. Default: none, which leaves it to the other part, or else takes the larger. */
  restitutionMix?: MixRule;
}

export const MIX_CODES: Readonly<Record<MixRule, number>> = {
  average: FrictionMix.Average,
  min: FrictionMix.Least,
  max: FrictionMix.Most,
  multiply: FrictionMix.Product,
  geometric: FrictionMix.Geometric,
};

const codeOf = (rule: MixRule | undefined): number => (rule ? MIX_CODES[rule] : FrictionMix.Unset);
const ruleOf = (code: number): MixRule | undefined => MIX_RULES.find((rule) => MIX_CODES[rule] === code);

/** Gives a particle or a collider its rules. Returns whether that changed them. */
export function writeMixRules(kernel: Kernel, table: 'traits' | 'colliders', id: number, { frictionMix, restitutionMix }: MixOptions): boolean {
  const rules = codeOf(frictionMix) | (codeOf(restitutionMix) << 8);
  if (rules !== 0) kernel.settings.set(0, 'hasMixRules', 1);
  return kernel[table].set(id, 'mixRules', rules);
}

/** Those of a particle. */
export function readMixRules({ traits }: Kernel, id: number): MixOptions {
  const rules = traits.get(id, 'mixRules');
  return { frictionMix: ruleOf(rules & 255), restitutionMix: ruleOf(rules >> 8) };
}
