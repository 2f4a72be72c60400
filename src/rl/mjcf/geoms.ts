// A <geom>: its mass, and the shape that stands for it.
import { withArticle } from '../../input/checks';
import type { Shape } from '../../index';
import { clamp } from '../../math/clamp';
import { NO_ROTATION, Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { type Frame, compose } from '../frames';
import type { Inertial } from '../inertia';
import type { Attributes } from './attributes';
import type { Warnings } from './error';
import type { GeomModel } from './model';
import { readSpan } from './poses';
import type { Settings } from './settings';

/** How many numbers of `size` each needs. */
const SIZES = { sphere: 1, capsule: 2, cylinder: 2, box: 3, ellipsoid: 3, plane: 0, mesh: 0, hfield: 0, sdf: 0 };
type GeomType = keyof typeof SIZES;

/** The turns that take y to x, to y and to z. */
const FROM_Y = [Quat.from([0, 0, -1, 1]), NO_ROTATION, Quat.from([1, 0, 0, 1])];

/** Radians. Files often round a quarter turn to 1.57. */
const ON_AXLE = 0.02;

const sumsOfSquares = (x: number, y: number, z: number): Vec3 => new Vec3(y * y + z * z, z * z + x * x, x * x + y * y);

/** The volume, and the moments for each kilogram. */
function measure(type: GeomType, [a, b, c]: number[]): [volume: number, moments: Vec3] {
  if (type === 'box') return [8 * a * b * c, sumsOfSquares(a, b, c).scale(1 / 3)];
  if (type === 'ellipsoid') return [(4 / 3) * Math.PI * a * b * c, sumsOfSquares(a, b, c).scale(1 / 5)];
  const half = type === 'sphere' ? 0 : b;
  const [barrel, caps] = [2 * Math.PI * a * a * half, type === 'cylinder' ? 0 : (4 / 3) * Math.PI * a * a * a];
  // Each cap's own centre lies 3r/8 beyond the end of the barrel.
  const across = barrel * ((a * a) / 4 + (half * half) / 3) + caps * (0.4 * a * a + half * half + 0.75 * half * a);
  return [barrel + caps, new Vec3(across, across, (0.5 * barrel + 0.4 * caps) * a * a).scale(1 / (barrel + caps))];
}

/** MuJoCo's contacts begin where the gap is the sum of the two margins. */
function grown(shape: Shape, margin: number): Shape {
  if (shape.type === 'box') return { ...shape, size: Vec3.from(shape.size).add([2 * margin, 2 * margin, 2 * margin]) };
  return 'radius' in shape ? { ...shape, radius: shape.radius + margin } : shape;
}

/** With its rotation within the geom. */
function shapeOf(type: GeomType, size: number[]): [Shape, Quat] {
  const [a, b] = size;
  if (type === 'plane') return [{ type }, FROM_Y[2]];
  if (type === 'sphere') return [{ type, radius: a }, NO_ROTATION];
  if (type === 'box') return [{ type, size: size.map((half) => 2 * half) }, NO_ROTATION];
  if (type === 'capsule') return [{ type, radius: a, length: 2 * b }, FROM_Y[2]];
  // A capsule of the same length, or for a disc the box of the same area.
  if (type === 'cylinder') return b < a ? shapeOf('box', [0.886 * a, 0.886 * a, b]) : shapeOf('capsule', [a, b - a]);
  const longest = Math.max(...size);
  const radius = (size[0] + size[1] + size[2] - longest) / 2;
  return [{ type: 'capsule', radius, length: 2 * (longest - radius) }, FROM_Y[size.indexOf(longest)]];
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
export function readGeom(
  attributes: Attributes,
  around: Frame,
  axle: Vec3 | undefined,
  settings: Settings,
  warnings: Warnings,
): { geom: GeomModel; weigh: () => Inertial[] } {
  const { element } = attributes;
  const written = attributes.word('type', ...(Object.keys(SIZES) as GeomType[]));
  const isMesh = attributes.has('mesh') || ['mesh', 'hfield', 'sdf'].includes(written);
  const type = isMesh ? 'mesh' : written;
  const { halfLength, ...span } = readSpan(attributes, settings);
  const size = attributes.finite('size', [0, 0, 0], 1);
  if (halfLength !== undefined && SIZES[type] < 2) attributes.fail(`${withArticle(written)} cannot have fromto.`);
  if (halfLength !== undefined) size.splice(1, 2, SIZES[type] === 2 ? halfLength : size[0], halfLength);
  if (size.slice(0, SIZES[type]).some((part) => part <= 0)) attributes.refuse('size', `${SIZES[type]} above 0 for ${withArticle(type)}`);

  const frame = compose(around, span);
  // A box would not roll.
  const isWheel = type === 'cylinder' && size[1] < size[0] && axle && frame.quaternion.rotate([0, 0, 1]).cross(axle).length() < ON_AXLE;
  const margin = attributes.number('margin', 0);
  const [shape, rotation] = isMesh ? [undefined, NO_ROTATION] : shapeOf(isWheel ? 'sphere' : type, size);
  const [contype, conaffinity] = ['contype', 'conaffinity'].map((name) => (settings.on.contact ? bitsOf(attributes, name) : 0));
  const condim = attributes.word('condim', '3', '1', '4', '6');
  if (contype | conaffinity) {
    if (!shape)
      attributes.fail(`a geom that collides as a ${written === 'hfield' ? 'height field' : 'mesh'} is not supported. Use spheres, capsules and boxes.`);
    if (type === 'cylinder' || type === 'ellipsoid') warnings.add(element, `${withArticle(type)} collides as a ${shape.type}. Its mass and inertia are exact.`);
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
    if (isMesh) attributes.fail('the mass of a mesh is not supported. Give its body an <inertial>, or give the geom mass="0".');
    const [volume, moments] = measure(type, size);
    const mass = given ?? volume * density;
    return [{ ...frame, mass, moments: moments.scale(mass) }];
  }
  const position = type === 'plane' ? frame.position.add(frame.quaternion.rotate([0, 0, margin])) : frame.position;
  return { geom: { place: element, shape: shape && grown(shape, margin), position, quaternion: frame.quaternion.multiply(rotation), ...material }, weigh };
}
