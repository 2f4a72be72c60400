// The attributes that tune a soft constraint.
import type { Softness } from '../../index';
import { clamp } from '../../math/clamp';
import type { Attributes } from './attributes';

const USUAL = { solref: [0.02, 1], solimp: [0.9, 0.95, 0.001, 0.5, 2] };

const asShare = (value: number): number => clamp(value, 0.0001, 0.9999);

/** `suffix` follows solref and solimp in their names. Values are brought into range as MuJoCo brings them. Friction has no margin. */
export function readSoftness(attributes: Attributes, suffix: '' | 'limit' | 'friction' = ''): Softness {
  const solref = attributes.finite(`solref${suffix}`, USUAL.solref, 1);
  const [least, most, width, midpoint, power] = attributes.finite(`solimp${suffix}`, USUAL.solimp, 1);
  return {
    solref: solref[0] > 0 === solref[1] > 0 ? solref : USUAL.solref,
    solimp: [asShare(least), asShare(most), Math.max(width, 0), asShare(midpoint), Math.max(power, 1)],
    margin: suffix === 'friction' ? 0 : attributes.number('margin', 0),
  };
}
