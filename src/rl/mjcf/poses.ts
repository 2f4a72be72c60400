// The place and the five kinds of orientation that an element may have.
import { NO_ROTATION, Quat } from '../../math/quat';
import { AXES, Vec3 } from '../../math/vec3';
import { type Frame, rotationFromZ, rotationOfAxes } from '../frames';
import type { Attributes } from './attributes';
import type { Settings } from './settings';
import { ORIENTATIONS } from './vocabulary';

const SHORTEST = 1e-14;

export function unit(attributes: Attributes, name: string, vector: Vec3): Vec3 {
  return vector.length() > SHORTEST ? vector.normalize() : attributes.refuse(name, 'a direction');
}

export const rotationOfEuler = (angles: readonly number[], { angleUnit, eulerOrder }: Settings): Quat =>
  angles.reduce((rotation, angle, i) => {
    const step = Quat.fromAxisAngle(AXES['xyz'.indexOf(eulerOrder[i].toLowerCase())], angle * angleUnit);
    // The axes of small letters turn with the frame.
    return 'xyz'.includes(eulerOrder[i]) ? rotation.multiply(step) : step.multiply(rotation);
  }, NO_ROTATION);

function readOrientation(all: Attributes, settings: Settings): Quat {
  // In MuJoCo any other kind wins over a quat, even from a class.
  const attributes = all.innermostWith(ORIENTATIONS.slice(1)) ?? all.innermostWith(['quat']);
  if (!attributes) return NO_ROTATION;
  const [name, second] = ORIENTATIONS.filter((kind) => attributes.has(kind)) as [string, string?];
  if (second) attributes.fail(`<${attributes.element.tag}> has both ${name} and ${second}. Give one orientation.`);
  if (name === 'zaxis') return rotationFromZ(unit(attributes, name, attributes.vector(name)));
  if (name === 'euler') return rotationOfEuler(attributes.finite(name, [0, 0, 0]), settings);
  if (name === 'xyaxes') {
    const numbers = attributes.finite(name, [0, 0, 0, 0, 0, 0]);
    const [x, toward] = [unit(attributes, name, Vec3.from(numbers.slice(0, 3))), Vec3.from(numbers.slice(3))];
    const z = unit(attributes, name, x.cross(toward));
    return rotationOfAxes(x, z.cross(x), z);
  }
  const [a, b, c, d] = attributes.finite(name, [0, 0, 0, 0]);
  if (name === 'axisangle') return Quat.fromAxisAngle(unit(attributes, name, new Vec3(a, b, c)), d * settings.angleUnit);
  return a || b || c || d ? Quat.from([b, c, d, a]) : attributes.refuse(name, 'a rotation, such as "1 0 0 0"');
}

export const readPose = (attributes: Attributes, settings: Settings): Frame => ({
  position: attributes.vector('pos'),
  quaternion: readOrientation(attributes, settings),
});

/** With `fromto`, its frame is halfway between those points, with z toward the first, and it has a half length. */
export function readSpan(attributes: Attributes, settings: Settings): Frame & { halfLength?: number } {
  if (!attributes.has('fromto')) return readPose(attributes, settings);
  const numbers = attributes.finite('fromto', [0, 0, 0, 0, 0, 0]);
  const [from, to] = [Vec3.from(numbers.slice(0, 3)), Vec3.from(numbers.slice(3))];
  if (from.distanceTo(to) <= SHORTEST) attributes.refuse('fromto', 'two different points');
  if (attributes.vector('pos').length() > 0) attributes.fail(`<${attributes.element.tag}> has both pos and fromto. Give one.`);
  return { position: from.lerp(to, 0.5), quaternion: rotationFromZ(from.sub(to)), halfLength: from.distanceTo(to) / 2 };
}
