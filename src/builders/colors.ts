import { between } from '../input/checks';

const anyNumber = between(-Infinity, Infinity);
const positive = between(Number.MIN_VALUE, Number.MAX_VALUE);

const HEAT = [0x0000ff, 0x00ffff, 0xffff00, 0xff0000];
const STRAIN = [0x22dd55, 0x8899bb, 0xff2a22];
/** The strain at which the colour is full. */
const FULL_STRAIN = 0.05;

/** The colour a share of the way along evenly spaced stops. */
function ramp(stops: number[], share: number): number {
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const low = Math.min(Math.floor(place), stops.length - 2);
  let color = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (stops[low] >> shift) & 255;
    color |= Math.round(from + (((stops[low + 1] >> shift) & 255) - from) * (place - low)) << shift;
  }
  return color;
}

/** 0xRRGGBB for a speed in metres per second: blue at rest, then cyan and yellow, and red from `maxSpeed` up. Default: 10. */
export function speedColor(speed: number, maxSpeed = 10): number {
  return ramp(HEAT, anyNumber(speed, 'speedColor', 'speed') / positive(maxSpeed, 'speedColor', 'maxSpeed'));
}

/** 0xRRGGBB for a {@link Constraint.strain}: grey-blue when relaxed, red when stretched by 5%, and green when compressed by 5%. */
export function tensionColor(strain: number): number {
  return ramp(STRAIN, 0.5 + anyNumber(strain, 'tensionColor', 'strain') / (2 * FULL_STRAIN));
}
