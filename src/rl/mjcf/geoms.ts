// A <geom>: its mass, and the shape that stands for it.
import { clamp } from '../../math/clamp';
import type { Frame } from '../frames';
import type { Inertial } from '../inertia';
import type { Assets } from './assets';
import type { Attributes } from './attributes';
import type { Warnings } from './error';
import type { GeomModel } from './model';
import type { Settings } from './settings';
import { readSolid } from './solids';

interface Context {
  settings: Settings;
  assets: Assets;
  warnings: Warnings;
  /** The names of the geoms that are in a contact `<pair>`. */
  paired: ReadonlySet<string>;
}

function bitsOf(attributes: Attributes, name: string): number {
  const bits = attributes.number(name, 1);
  return Number.isInteger(bits) && Math.abs(bits) < 4294967296 ? bits | 0 : attributes.refuse(name, 'a whole number of 32 bits');
}

function colorOf(attributes: Attributes): number | undefined {
  const channels = attributes.finite('rgba', [0, 0, 0, 1]).map((channel) => Math.round(255 * clamp(channel, 0, 1)));
  return attributes.has('rgba') ? (channels[0] << 16) | (channels[1] << 8) | channels[2] : undefined;
}

/** `weigh` is called only if the body takes its inertia from its geoms. It gives none for a geom that has no part in that. */
export function readGeom(attributes: Attributes, around: Frame, { settings, assets, warnings, paired }: Context): { geom: GeomModel; weigh: () => Inertial[] } {
  const { element } = attributes;
  const name = attributes.text('name');
  const { type, solid, isFromAsset } = readSolid(attributes, around, settings, assets);
  const margin = attributes.number('margin', 0);
  const [contype, conaffinity] = ['contype', 'conaffinity'].map((name) => (settings.on.contact ? bitsOf(attributes, name) : 0));
  const condim = attributes.word('condim', '3', '1', '4', '6');
  if (contype | conaffinity) {
    if (attributes.number('priority', 0) !== 0)
      warnings.add(element, 'priority is left out: a pair takes the larger friction and the larger condim of its geoms.');
    if (Number(condim) > 3) warnings.add(element, `condim ${condim} is taken as 3: a contact at one point has no friction against twisting or rolling.`);
  }
  const [friction] = attributes.finite('friction', [1, 0, 0], 1);
  if (friction < 0) attributes.refuse('friction', 'from 0 up');
  const material = { contype, conaffinity, friction, isSlick: condim === '1', color: colorOf(attributes) };

  function weigh(): Inertial[] {
    const [group, density] = [attributes.number('group', 0), attributes.number('density', 1000, 0)];
    const given = attributes.has('mass') ? attributes.number('mass', 0, 0) : undefined;
    if (type === 'plane' || (given ?? density) === 0 || group < settings.inertiaGroups[0] || group > settings.inertiaGroups[1]) return [];
    const unit = solid().unitInertial();
    const mass = given ?? unit.mass * density;
    return [{ ...unit, mass, moments: unit.moments.scale(mass / unit.mass) }];
  }
  const isOnlyDrawn = isFromAsset && (contype | conaffinity) === 0 && !(name && paired.has(name));
  const placed = isOnlyDrawn ? { ...around, shape: undefined } : solid().shape(margin);
  return { geom: { place: element, name, type, solid, ...placed, ...material }, weigh };
}
