import type { Shape } from 'tautline';

/** Metres. The track is an oval: two straights along z, at x = ±BEND, and half circles between them. */
export const [BEND, STRAIGHT] = [18, 50];
/** Metres. A gorge crosses the straight at +x, about z = 0. */
export const GORGE = 10;
const [SIDE, DEPTH] = [160, 4];

const ease = (share: number): number => (share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share));

/** The point of the oval's spine that is nearest to this z. */
export const spineAt = (z: number): number => Math.max(-STRAIGHT / 2, Math.min(z, STRAIGHT / 2));

function heightAt(x: number, z: number): number {
  const offTrack = Math.abs(Math.hypot(x, z - spineAt(z)) - BEND);
  const hills = 1.6 + 1.4 * Math.sin(0.21 * x + 1) * Math.cos(0.17 * z) + 0.3 * Math.sin(0.6 * z + 0.4 * x);
  const ripples = 0.2 * Math.sin(0.7 * x) * ease((Math.abs(z) - STRAIGHT / 2 - 6) / 8);
  const rim = 16 * ease((Math.hypot(x, z) - 55) / 25);
  // Its ends are gentle, so that a car that has fallen in can drive out.
  const gorge = ease((GORGE / 2 - Math.abs(z)) / 2) * ease((17 - Math.abs(x - BEND)) / 13);
  return (hills * ease((offTrack - 4) / 9) + ripples + rim) * (1 - gorge) - DEPTH * gorge;
}

const stations = Array.from({ length: SIDE + 1 }, (_, i) => i - SIDE / 2);

export const terrain: Shape = {
  type: 'heightfield',
  heights: stations.flatMap((z) => stations.map((x) => heightAt(x, z))),
  columns: stations.length,
  rows: stations.length,
  size: [SIDE, SIDE],
};
