// How the kernel sees a joint's six axes. Every type is a set of free axes, and the kernel picks its routines by that set alone.
import { Quat } from '../../math/quat';
import { AXIS_NAMES, type AxisName, type JointType } from './options';

/** The free axes of each preset. Its own position and options are those of the first. */
export const PRESETS: Record<Exclude<JointType, 'generic'>, readonly AxisName[]> = {
  fixed: [],
  ball: ['aboutX', 'aboutY', 'aboutZ'],
  hinge: ['aboutX'],
  slider: ['x'],
  distance: ['x'],
};

/** The kernel's index of each of AXIS_NAMES. */
const INDICES = [0, 3, 4, 5, 1, 2];
/** They take x to x, y and z, and turn the other axes round with it. */
const SHIFTS = /* @__PURE__ */ [new Quat(), new Quat(0.5, 0.5, 0.5, 0.5), new Quat(0.5, 0.5, 0.5, -0.5)];

const isAngle = (name: AxisName): boolean => name.length > 1;

/** Only the kernel's x can turn without end, or be a slider's. So the frames are turned to make that the only free rotation, or else the only free axis. */
function shiftOf(free: readonly AxisName[]): number {
  const leading = free.some(isAngle) ? free.filter(isAngle) : free;
  return leading.length === 1 ? AXIS_NAMES.indexOf(leading[0]) % 3 : 0;
}

export function kernelIndexOf(name: AxisName, free: readonly AxisName[]): number {
  return INDICES[(isAngle(name) ? 3 : 0) + ((AXIS_NAMES.indexOf(name) + 3 - shiftOf(free)) % 3)];
}

/** One bit for each free axis. */
export const maskOf = (free: readonly AxisName[]): number => free.reduce((mask, name) => mask | (1 << kernelIndexOf(name, free)), 0);

/** For a generic joint: four bits for each of the kernel's axes, with the place of its record after the joint's own. */
export const stepsOf = (free: readonly AxisName[]): number => AXIS_NAMES.reduce((steps, name, i) => steps | ((i + 1) << (4 * kernelIndexOf(name, free))), 0);

/** The rotation of a frame, as the kernel is to have it. */
export function shifted(frame: Quat, free: readonly AxisName[]): Quat {
  const shift = shiftOf(free);
  return shift === 0 ? frame : frame.multiply(SHIFTS[shift]);
}
