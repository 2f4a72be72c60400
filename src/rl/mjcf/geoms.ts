// A <geom>: its mass, and the shape that stands for it.
import { clamp } from '../../math/clamp';
import type { Frame } from '../frames';
import type { Inertial } from '../inertia';
import type { Assets } from './assets';
import type { Attributes } from './attributes';
import { readContact } from './contacts';
import type { GeomModel } from './model';
import type { Settings } from './settings';
import { readSolid } from './solids';

interface Context {
  settings: Settings;
  assets: Assets;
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
export function readGeom(attributes: Attributes, around: Frame, { settings, assets, paired }: Context): { geom: GeomModel; weigh: () => Inertial[] } {
  const { element } = attributes;
  const name = attributes.text('name');
  const { type, solid, isFromAsset } = readSolid(attributes, around, settings, assets);
  const [contype, conaffinity] = ['contype', 'conaffinity'].map((name) => (settings.on.contact ? bitsOf(attributes, name) : 0));
  const surface = { contype, conaffinity, ...readContact(attributes), color: colorOf(attributes) };
  const material = attributes.text('material');
  const isClear = material === undefined ? attributes.finite('rgba', [0, 0, 0, 1])[3] === 0 : assets.clearMaterials.has(material);
  const isEllipsoid = attributes.word('fluidshape', 'none', 'ellipsoid') === 'ellipsoid' && type !== 'plane';
  const fluidCoefficients = isEllipsoid ? attributes.finite('fluidcoef', [0.5, 0.25, 1.5, 1, 1], 1) : undefined;

  function weigh(): Inertial[] {
    const [group, density] = [attributes.number('group', 0), attributes.number('density', 1000, 0)];
    const given = attributes.has('mass') ? attributes.number('mass', 0, 0) : undefined;
    if (type === 'plane' || (given ?? density) === 0 || group < settings.inertiaGroups[0] || group > settings.inertiaGroups[1]) return [];
    const unit = solid().unitInertial();
    const mass = given ?? unit.mass * density;
    return [{ ...unit, mass, moments: unit.moments.scale(mass / unit.mass) }];
  }
  const isOnlyDrawn = isFromAsset && (contype | conaffinity) === 0 && !(name && paired.has(name));
  const placed = isOnlyDrawn ? { ...around, shape: undefined } : solid().shape();
  return { geom: { place: element, name, type, solid, ...placed, ...surface, isClear, fluidCoefficients }, weigh };
}
