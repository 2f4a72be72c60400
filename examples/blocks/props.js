import { BIN, BLOCK, chance, levelAt } from './terrain.js';

/** Metres: the height of every prop. */
const SIZE = 0.8;
const CRATE = { type: 'box', size: [SIZE, SIZE, SIZE] };
const BALL = { type: 'sphere', radius: SIZE / 2 };
const LOG = { type: 'capsule', radius: SIZE / 2, length: SIZE };
const ON_ITS_SIDE = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
const COLORS = [0xffb454, 0x4aa8ff, 0xfff3e0, 0xb866ff, 0xffd84a];
/** Each prop of an arrangement is [shape, along z, up], in sizes. */
const ARRANGEMENTS = [
  [0, 1, 2].map((up) => [CRATE, 0, up]),
  [
    [CRATE, -0.55, 0],
    [CRATE, 0.55, 0],
    [CRATE, 0, 1],
  ],
  [[BALL, 0, 0]],
  [[LOG, 0, 0]],
];
/** Blocks along the edge of the plot that an arrangement stands on. */
const PLOT = 4;
/** The share of the level plots that have one. */
const CROWDING = 0.4;

/** The props that a bin has before anything is disturbed, each as `{ id, look, pose }`. They are worked out, so they need no memory. */
export function nativesOf([binI, binJ, binK]) {
  const plots = BIN / BLOCK / PLOT;
  const props = Array.from({ length: plots ** 2 }, (_, n) => propsOn(PLOT * (binI * plots + (n % plots)), PLOT * (binK * plots + Math.floor(n / plots))));
  return props.flat().filter(({ pose }) => Math.floor(pose.position[1] / BIN) === binJ);
}

/** An id names its plot, and so is enough to make the prop again. */
export function nativeNamed(id) {
  const [i, k, n] = id.split(',').map(Number);
  return propsOn(i, k)[n];
}

function propsOn(i, k) {
  // The ball starts at the origin.
  if (chance(i, k, 0) > CROWDING || Math.hypot(i, k) < 2 * PLOT) return [];
  const level = levelAt(i, k);
  for (let n = 0; n < PLOT ** 2; n++) if (levelAt(i + (n % PLOT), k + Math.floor(n / PLOT)) !== level) return [];
  const pick = (list, salt) => list[Math.floor(chance(i, k, salt) * list.length)];
  return pick(ARRANGEMENTS, 1).map(([shape, along, up], n) => ({
    id: `${i},${k},${n}`,
    look: { shape, color: pick(COLORS, 2) },
    pose: {
      position: [(i + PLOT / 2) * BLOCK, level * BLOCK + (up + 0.5) * SIZE, (k + PLOT / 2) * BLOCK + along * SIZE],
      quaternion: shape === LOG ? ON_ITS_SIDE : undefined,
    },
  }));
}
