// All that a doll knows beyond its parts lies in its assembly's `state`, and so is in snapshots, the hash and files. These are views of it.
import { POSE_NUMBERS } from '../../math/poses';
import { MOST_BONES, MOST_LIMBS } from './bones';

/** The places of the single numbers, which come first. */
export const HEAD = { boneCount: 0, limbCount: 1, size: 2, strength: 3, time: 4 };
const HEAD_NUMBERS = 5;
/** Those that `passing` keeps in each number. */
export const PAIR_BITS = 30;

function lengthsOf(bones: number, limbs: number) {
  return {
    head: HEAD_NUMBERS,
    /** For each bone: the limb that carries it. */
    carriers: bones,
    /** The pose of each bone in the frame of its carrier, as last given. That of a limb's own bone is in the frame of the limb's parent. */
    aims: POSE_NUMBERS * bones,
    /** The same as they were shown at that `time`. They go over to the aims as fast as the motors do. */
    offsets: POSE_NUMBERS * bones,
    /** For each limb: its own bone, and the limb that it is joined to, or −1. Parents come first. */
    bones: limbs,
    parents: limbs,
    /** Radians: its joint's own limits. */
    swings: limbs,
    lows: limbs,
    highs: limbs,
    /** Kilograms, and kg·m² about its joint, of it and all beyond it. */
    masses: limbs,
    inertias: limbs,
    /** A bit for each pair of limbs that pass through each other until they are apart. */
    passing: Math.ceil((limbs * (limbs - 1)) / 2 / PAIR_BITS),
  };
}

export type State = Record<keyof ReturnType<typeof lengthsOf>, Float64Array>;

const totalOf = (bones: number, limbs: number): number => Object.values(lengthsOf(bones, limbs)).reduce((sum, length) => sum + length);

export function blankState(bones: number, limbs: number): Float64Array {
  const numbers = new Float64Array(totalOf(bones, limbs));
  numbers.set([bones, limbs]);
  return numbers;
}

export function viewState(numbers: Float64Array): State {
  let at = 0;
  const lengths = Object.entries(lengthsOf(numbers[HEAD.boneCount], numbers[HEAD.limbCount]));
  return Object.fromEntries(lengths.map(([key, length]) => [key, numbers.subarray(at, (at += length))])) as State;
}

/** Whether numbers from a file can be a doll's. */
export function isSound(numbers: Float64Array): boolean {
  const isIndex = (value: number, count: number): boolean => Number.isInteger(value) && value >= 0 && value < count;
  const [boneCount, limbCount, size, strength] = numbers;
  if (!isIndex(boneCount - 1, MOST_BONES) || !isIndex(limbCount - 1, MOST_LIMBS) || numbers.length !== totalOf(boneCount, limbCount)) return false;
  const { carriers, bones, parents, swings, lows, highs, masses, inertias } = viewState(numbers);
  const isLimb = (bone: number, i: number): boolean =>
    carriers[bone] === i && isIndex(parents[i] + 1, i + 1) && swings[i] >= 0 && lows[i] <= highs[i] && masses[i] > 0 && inertias[i] > 0;
  return size > 0 && strength >= 0 && strength <= 1 && carriers.every((limb) => isIndex(limb, limbCount)) && bones.every(isLimb);
}
