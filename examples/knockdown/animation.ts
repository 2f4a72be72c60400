// The figure's poses, from a few sines. A game would take them from its model's animations.
import { Quat, Vec3 } from 'tautline';
import { boneAt, BONES, framesOf, type Pose, SIDES } from './skeleton.ts';

/** Where it stands, and the radians that it has turned to its left from +z. */
export interface Stance {
  place: Vec3;
  heading: number;
}

/** Metres from the floor to the lowest bone of a foot. */
const SOLE = 0.055;
const FEET = SIDES.flatMap(([side]) => [`foot.${side}`, `toes.${side}`].map(boneAt));

/** `pitches` are in radians, by the name of the bone. A positive one tips a bone's top forward. Its hips are at `height`, or as much higher as its feet need. */
function standing({ place, heading }: Stance, pitches: Partial<Record<string, number>>, height = 0): Pose {
  const turns = BONES.map(({ name }, bone) => Quat.fromAxisAngle([0, 1, 0], bone === 0 ? heading : 0).multiply(Quat.fromEuler(pitches[name] ?? 0, 0, 0)));
  const frames = framesOf({ hips: new Vec3(), turns });
  return { hips: place.add([0, Math.max(height, SOLE - Math.min(...FEET.map((bone) => frames[bone].position.y))), 0]), turns };
}

const bothSides = (pitchesOf: (sign: number) => Record<string, number>): Record<string, number> =>
  Object.fromEntries(SIDES.flatMap(([side, sign]) => Object.entries(pitchesOf(sign)).map(([name, pitch]) => [`${name}.${side}`, pitch])));

/** `phase` goes once round in two steps. At an `effort` of 0 it stands still, and at 1 it runs. */
export function running(stance: Stance, phase: number, effort: number): Pose {
  const limbs = bothSides((sign) => ({
    thigh: -effort * (0.3 + 0.55 * sign * Math.sin(phase)),
    shin: effort * (0.95 + 0.55 * sign * Math.cos(phase + 0.5)),
    foot: -0.3 * effort,
    upperArm: effort * 0.55 * sign * Math.sin(phase),
    forearm: -0.2 - 1.2 * effort,
  }));
  return standing(stance, { ...limbs, hips: 0.08 * effort, spine: 0.1 * effort, head: -0.15 * effort }, effort * (0.95 - 0.025 * Math.cos(2 * phase)));
}

export function crouching(stance: Stance): Pose {
  const limbs = bothSides(() => ({ thigh: -1.5, shin: 1.9, foot: -0.7, upperArm: -1.2, forearm: -0.4 }));
  return standing(stance, { ...limbs, hips: 0.3, spine: 0.35, chest: 0.25, head: -0.4 });
}
