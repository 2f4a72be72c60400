import { loadMjcf } from 'tautline/rl';
import { expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { mjcf } from '../support/mjcf.js';

const meet = (a, b) => (a.layer & b.mask) !== 0 && (b.layer & a.mask) !== 0;

/** Each geom is on a body of its own that is fixed to another, so that an <exclude> cannot part whole links. */
function expectFilters(geoms, excluded) {
  const bodies = geoms.map(
    ([type, affinity], i) => `<body><joint/><geom size="1"/><body name="${i}"><geom size="1" contype="${type}" conaffinity="${affinity}"/></body></body>`,
  );
  const robot = loadMjcf(mjcf(bodies.join(''), `<contact>${excluded.map(([a, b]) => `<exclude body1="${a}" body2="${b}"/>`).join('')}</contact>`));
  const shapes = geoms.map((_, i) => robot.bodies[2 * i + 2].body.shapes[1]);
  const apart = new Set(excluded.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const table = (test) => geoms.map((_, a) => geoms.map((__, b) => Number(a !== b && test(a, b))).join(''));
  expect(table((a, b) => meet(shapes[a], shapes[b]))).toEqual(
    table((a, b) => ((geoms[a][0] & geoms[b][1]) | (geoms[b][0] & geoms[a][1])) !== 0 && !apart.has(`${a} ${b}`)),
  );
}

it.each([1, 2, 3])('keeps the rule of contype and conaffinity among a hundred pairs of them, %i', (seed) => {
  const { between } = seededRandom(seed);
  expectFilters(
    Array.from({ length: 100 }, () => [0, 1].map(() => Math.floor(between(0, 256)))),
    [],
  );
});

it.each([1, 2, 3])('keeps a hundred excludes between parts of links, %i', (seed) => {
  const { between } = seededRandom(seed);
  expectFilters(
    Array(100).fill([1, 1]),
    Array.from({ length: 100 }, (_, i) => [i, (i + Math.floor(between(1, 4))) % 100]),
  );
});

it('refuses what no 32 layers can say', () => {
  const geoms = Array.from({ length: 64 }, (_, i) => (i < 32 ? [1 << i, 0] : [0, 1 << (i - 32)]));
  expect(() => expectFilters(geoms, [])).toThrow('32 layers');
});
