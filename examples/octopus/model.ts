// A toy octopus that stands on the origin and looks along z. Lengths are in metres.
import { blend, sculpt, type Sculpture } from './sculpt.ts';

const ARMS = 8;
/** Of the middle of an arm: how far out and how high it is, and its radius. */
const ARM = [
  [0.1, 0.24, 0.075],
  [0.22, 0.11, 0.064],
  [0.33, 0.056, 0.055],
  [0.46, 0.046, 0.046],
  [0.57, 0.07, 0.038],
  [0.63, 0.14, 0.03],
];

/** From the nearest arm, which is enough since all are alike. */
function toArm(x: number, y: number, z: number): number {
  const sector = (2 * Math.PI) / ARMS;
  const angle = ((Math.atan2(z, x) + 2 * Math.PI) % sector) - sector / 2;
  const [out, aside] = [Math.hypot(x, z) * Math.cos(angle), Math.hypot(x, z) * Math.sin(angle)];
  let least = Infinity;
  for (let i = 1; i < ARM.length; i++) {
    const [[fromOut, fromY, fromRadius], [toOut, toY, toRadius]] = [ARM[i - 1], ARM[i]];
    const [across, up] = [toOut - fromOut, toY - fromY];
    const share = Math.min(Math.max(((out - fromOut) * across + (y - fromY) * up) / (across * across + up * up), 0), 1);
    least = Math.min(least, Math.hypot(out - fromOut - share * across, y - fromY - share * up, aside) - fromRadius - share * (toRadius - fromRadius));
  }
  return least;
}

const toHead = (x: number, y: number, z: number): number => blend(Math.hypot(x, y - 0.45, z + 0.03) - 0.21, Math.hypot(x, y - 0.27, z) - 0.16, 0.08);

export const BODY = sculpt((x, y, z) => blend(toHead(x, y, z), toArm(x, y, z), 0.05), [-0.7, -0.04, -0.7], [0.7, 0.72, 0.7], 0.018);

/** A ball on each side of the face. */
function pair([across, height, depth]: number[], radius: number): Sculpture {
  const reach = 1.4 * radius;
  const distance = (x: number, y: number, z: number): number => Math.hypot(Math.abs(x) - across, y - height, z - depth) - radius;
  return sculpt(distance, [-across - reach, height - reach, depth - reach], [across + reach, height + reach, depth + reach], radius / 6);
}

export const EYES = pair([0.082, 0.39, 0.145], 0.058);
export const PUPILS = pair([0.086, 0.395, 0.182], 0.03);
