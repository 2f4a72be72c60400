import { Quat, Vec3 } from 'tautline';

interface Bone {
  name: string;
  parent: number;
  position: Vec3;
  radius?: number;
}

/** Where a figure's hips are, and how each bone is turned on its parent. */
export interface Pose {
  hips: Vec3;
  turns: Quat[];
}

export interface Frame {
  position: Vec3;
  quaternion: Quat;
}

/** It stands with its arms down and faces +z. At rest no bone is turned. Parents come first. */
export const BONES: Bone[] = [];

export const boneAt = (name: string): number => BONES.findIndex((bone) => bone.name === name);

function add(name: string, parent: string, [x, y, z]: number[], radius?: number): void {
  BONES.push({ name, parent: boneAt(parent), position: new Vec3(x, y, z), radius });
}

export const SIDES = [
  ['L', 1],
  ['R', -1],
] as const;

add('hips', '', [0, 0.98, 0], 0.115);
add('spine', 'hips', [0, 1.1, 0], 0.105);
add('chest', 'spine', [0, 1.3, 0], 0.1);
add('head', 'chest', [0, 1.49, 0], 0.115);
for (const [side, x] of SIDES) {
  add(`upperArm.${side}`, 'chest', [0.19 * x, 1.41, 0], 0.05);
  add(`forearm.${side}`, `upperArm.${side}`, [0.27 * x, 1.15, 0], 0.04);
  add(`fingers.${side}`, `forearm.${side}`, [0.37 * x, 0.83, 0]);
  add(`thigh.${side}`, 'hips', [0.085 * x, 0.92, 0], 0.07);
  add(`shin.${side}`, `thigh.${side}`, [0.085 * x, 0.5, 0], 0.052);
  add(`foot.${side}`, `shin.${side}`, [0.085 * x, 0.07, 0], 0.045);
  add(`toes.${side}`, `foot.${side}`, [0.085 * x, 0.04, 0.19]);
}

/** Each bone in the world. */
export function framesOf({ hips, turns }: Pose): Frame[] {
  const frames: Frame[] = [{ position: hips, quaternion: turns[0] }];
  for (const { parent, position } of BONES.slice(1)) {
    const { position: origin, quaternion } = frames[parent];
    frames.push({ position: origin.add(quaternion.rotate(position.sub(BONES[parent].position))), quaternion: quaternion.multiply(turns[frames.length]) });
  }
  return frames;
}

/** As a ragdoll takes them. */
export const numbersOf = (pose: Pose): number[] => framesOf(pose).flatMap(({ position, quaternion }) => [...position.toArray(), ...quaternion.toArray()]);

/** The reverse. */
export function poseOf(numbers: Float32Array): Pose {
  const turnOf = (bone: number): Quat => (bone < 0 ? new Quat() : Quat.from(numbers.subarray(7 * bone + 3, 7 * bone + 7)));
  return { hips: Vec3.from(numbers.subarray(0, 3)), turns: BONES.map(({ parent }, bone) => turnOf(parent).inverse().multiply(turnOf(bone))) };
}

/** It starts and ends gently. */
export function blend(from: Pose, to: Pose, share: number): Pose {
  const eased = share >= 1 ? 1 : share * share * (3 - 2 * share);
  return { hips: from.hips.lerp(to.hips, eased), turns: from.turns.map((turn, bone) => turn.slerp(to.turns[bone], eased)) };
}
