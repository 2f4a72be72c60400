import { Quat } from 'tautline';
import { COLORS, type Station } from '../site.ts';

export const stairs: Station = {
  length: 12,
  build(site) {
    site.floor(0, 12);
    const [rise, tread] = [0.2, 0.45];
    for (let i = 0; i < 7; i++) site.box([3 + i * tread, 11 - i * tread], [i * rise, (i + 1) * rise], [-1.5, 1.5]);
    // Higher than its stepHeight, so it takes a jump.
    site.box([5, 9], [0, 0.5], [2, 4], { color: COLORS.barred });
    return [{ to: site.at(12) }];
  },
};

export const slopes: Station = {
  length: 12,
  build(site) {
    site.floor(0, 12);
    const ridge = (degrees: number): [number, number][] => [-1, 0, 1].map((side) => [7 + (2 * side) / Math.tan((degrees * Math.PI) / 180), side ? 0 : 2]);
    site.prism(ridge(60), [0.5, 3.5], { color: COLORS.barred });
    site.prism(ridge(30), [-3, 0]);
    return [
      { to: site.at(3, 0, 2) },
      { to: site.at(7, 0, 2), seconds: 1.5 },
      { to: site.at(2.5, 0, 0.5) },
      { to: site.at(3, 0, -1.5) },
      { to: site.at(12, 0, -1.5) },
    ];
  },
};

export const corners: Station = {
  length: 9,
  build(site) {
    site.floor(0, 9);
    // A wedge of 40°, which opens toward the start.
    for (const side of [-1, 1])
      site.add([5, 0.5, 0.68 * side], { shape: { type: 'box', size: [4, 1, 0.2] }, quaternion: Quat.fromAxisAngle([0, 1, 0], 0.35 * side) });
    site.box([4, 8], [0, 2], [-4, -3.8]);
    site.box([7.8, 8], [0, 2], [-3.8, -2]);
    return [{ to: site.at(8), seconds: 2 }, { to: site.at(2.4) }, { to: site.at(2.4, 0, 2.2) }, { to: site.at(9, 0, 2) }];
  },
};

export const beam: Station = {
  length: 7,
  build(site) {
    site.floor(0, 7);
    site.box([3.5, 5.5], [1.2, 1.5], [-2, 2], { color: COLORS.barred });
    for (const z of [-2, 1.8]) site.box([3.5, 3.7], [0, 1.2], [z, z + 0.2]);
    // It lets go of the key under the beam, and stands up once it is clear.
    return [{ to: site.at(4), seconds: 1 }, { to: site.at(4.5), crouch: true }, { to: site.at(7) }];
  },
};

export const ledges: Station = {
  length: 8,
  build(site) {
    site.floor(0, 8);
    const heights = [1.1, 2.2, 3.3];
    for (const y of heights) site.box([3, 6], [y - 0.12, y], [-1.5, 1.5], { oneWay: [0, 1, 0], color: 0x4fe0c0 });
    const jumps = heights.flatMap(() => [{ jump: true, seconds: 1 }, { seconds: 0.1 }]);
    return [{ to: site.at(4.5), crouch: true }, ...jumps, { to: site.at(8) }, { until: () => site.hero.ground !== null }];
  },
};
