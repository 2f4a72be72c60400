// Meshes, height fields, shells and round shapes.
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { Vec3 } from '../../dist/index.js';
import { seededRandom } from '../bench/lib/random.mjs';
import { brick, gridOf, mshOf, objOf, ring, stlOf, trianglesOf } from '../support/asset-files.js';
import { mjcf } from '../support/mjcf.js';
import { distance, driftOf, massErrors } from './compare.js';
import { loadBoth, mj } from './mujoco.js';

const FLOOR = '<geom type="plane" size="5 5 .1"/>';
const SEEDS = [1, 2, 3, 4, 5];
const loose = (geom, pose = '') => `<body ${pose}><freejoint/><geom ${geom}/></body>`;

function expectMasses(both) {
  const { mass, centre, inertia } = massErrors(both);
  const [, body] = both.robot.bodies;
  // MuJoCo stops turning toward the principal axes within some millionths of a radian.
  for (const error of [mass / body.mass, centre, inertia / body.inertia.length()]) expect(error).toBeLessThan(1e-5);
}

describe('a mesh has the mass and the frame that MuJoCo gives it', () => {
  const MESH = 'type="mesh" mesh="m" pos=".1 0 .2" euler="10 20 30"';
  const CASES = [
    ...['legacy', 'exact', 'convex', 'shell'].flatMap((mode) => [
      [`inertia="${mode}"`, MESH],
      // MuJoCo refuses some mirrored meshes in the other two modes.
      [`inertia="${mode}" scale="2 -1 ${mode === 'legacy' || mode === 'shell' ? 0.5 : -0.5}" refpos=".1 .2 0" refquat="1 2 0 1"`, `${MESH} mass="3"`],
    ]),
    ...['sphere', 'capsule', 'cylinder', 'box', 'ellipsoid'].flatMap((type) => [
      ['', `type="${type}" mesh="m" euler="10 20 30" fitscale="1.2"`],
      ['scale="1 4 1"', `type="${type}" mesh="m" euler="10 20 30"`, '<compiler fitaabb="true"/>'],
    ]),
  ];
  describe.each([
    ['m.stl', stlOf],
    ['m.obj', objOf],
    ['m.msh', mshOf],
  ])('from %s', (file, write) => {
    it.each(CASES)('%s %s', (asset, geom, rest = '') => {
      for (const seed of SEEDS) {
        const both = loadBoth(mjcf(loose(geom), `${rest}<asset><mesh file="${file}" ${asset}/></asset>`), { [file]: write(ring(seed)) });
        expectMasses(both);
        const [w, x, y, z] = both.reference.model.body_iquat.slice(4);
        const axes = both.robot.bodies[1].inertiaAxes;
        expect(Math.abs(w * axes.w + x * axes.x + y * axes.y + z * axes.z)).toBeCloseTo(1, 6);
      }
    });
  });

  it.each(SEEDS)('from vertices in the model, with faces and without, %i', (seed) => {
    const vertex = `vertex="${ring(seed).vertices.flat().join(' ')}"`;
    for (const face of ['', `face="${trianglesOf(ring(seed)).flat().join(' ')}"`])
      expectMasses(loadBoth(mjcf(loose(MESH), `<asset><mesh name="m" ${vertex} ${face}/></asset>`)));
  });

  it('from a hull with more vertices than collide', () => {
    const { between } = seededRandom(1);
    const points = Array.from({ length: 1000 }, () =>
      Vec3.from([0, 1, 2].map(() => between(-1, 1)))
        .normalize()
        .toArray(),
    );
    expectMasses(loadBoth(mjcf(loose(MESH), `<asset><mesh name="m" scale="1 2 3" vertex="${points.flat().join(' ')}"/></asset>`)));
  });

  it('from an OBJ with a concave polygon, and with a second object', () => {
    const outline = [[3, 0], [3, 1], [1, 1], [1, 3], [0, 3], [0, 0]]; // prettier-ignore
    const sides = outline.map((_, i) => [i, (i + 1) % 6, 6 + ((i + 1) % 6), 6 + i]);
    const bracket = { vertices: [0, 1].flatMap((z) => outline.map((point) => [...point, z])), faces: [[0, 5, 4, 3, 2, 1], [6, 7, 8, 9, 10, 11], ...sides] };
    const text = `o first\n${objOf(bracket)}o second\nv 5 0 0\nv 6 0 0\nv 5 1 0\nf -3 -2 -1\n`;
    for (const mode of ['legacy', 'exact', 'convex', 'shell'])
      expectMasses(loadBoth(mjcf(loose(MESH), `<asset><mesh file="m.obj" inertia="${mode}"/></asset>`), { 'm.obj': text }));
  });

  it.each([
    ['<compiler meshdir="parts"/>', 'm.stl', 'parts/m.stl'],
    ['<compiler assetdir="parts/"/>', 'deep/m.STL', 'parts/deep/m.STL'],
    ['<compiler assetdir="other" meshdir="parts" strippath="true"/>', '/home/ann/m.stl', 'parts/m.stl'],
    ['<default><mesh scale="1 2 3" inertia="exact"/></default>', 'm.stl', 'm.stl'],
  ])('with %s', (rest, file, path) => {
    expectMasses(loadBoth(mjcf(loose(MESH), `${rest}<asset><mesh file="${file}"/></asset>`), { [path]: stlOf(ring(1)) }));
  });
});

it.each(['sphere', 'capsule', 'cylinder', 'box', 'ellipsoid'])('a hollow %s has the mass that MuJoCo gives it', (type) => {
  for (const seed of SEEDS) {
    const { between } = seededRandom(seed);
    expectMasses(loadBoth(mjcf(loose(`type="${type}" shellinertia="true" density="2" size="${[0, 1, 2].map(() => between(0.1, 0.5)).join(' ')}"`))));
  }
});

describe('a height field has the surface that MuJoCo gives it', () => {
  const [rows, columns] = [5, 7];
  const { between } = seededRandom(1);
  const levels = Array.from({ length: rows * columns }, () => Math.floor(between(20, 250)));
  const image = (data, options) => encode({ width: columns, height: rows, data, channels: 1, ...options });
  it.each([
    ['in the model', `nrow="${rows}" ncol="${columns}" elevation="${levels.join(' ')}"`],
    ['with no heights', `nrow="${rows}" ncol="${columns}"`],
    ['binary', 'file="h.bin"', gridOf(rows, columns, levels)],
    ['grey', 'file="h.png"', image(Uint8Array.from(levels))],
    [
      'of 16 bits',
      'file="h.png"',
      image(
        Uint16Array.from(levels, (level) => 263 * level),
        { depth: 16 },
      ),
    ],
    ['in colour', 'file="h.png"', image(Uint8Array.from(levels.flatMap((level) => [level, 255 - level, 7, 255])), { channels: 4 })],
    ['with a palette', 'file="h.png"', image(Uint8Array.from(levels.keys()), { palette: levels.map((level) => [level, 0, 9]) })],
    ['of 4 bits', 'file="h.png"', image(Uint8Array.from(levels.slice(0, 4 * rows)), { depth: 4 })],
  ])('%s', (_, asset, file) => {
    const xml = mjcf('<geom type="hfield" hfield="h" pos=".1 0 .2" euler="3 0 10"/>', `<asset><hfield name="h" size="2 1.5 .6 .1" ${asset}/></asset>`);
    const { robot, reference } = loadBoth(xml, file && { [asset.slice(6, -1)]: file });
    reference.setState([], []);
    for (let ray = 0; ray < 100; ray++) {
      const from = [between(-1.5, 1.5), between(-1, 1), 3];
      expect(robot.world.raycast(from, [0, 0, -1]).distance).toBeCloseTo(mj.mj_rayHfield(reference.model, reference.data, 0, from, [0, 0, -1], null), 4);
    }
  });
});

describe('on a floor, MuJoCo agrees on the motion of', () => {
  const assets = `<option timestep=".001" cone="elliptic"/><asset><mesh file="brick.obj"/><hfield name="slope" nrow="2" ncol="2" size="2 2 .4 .1" elevation="0 1 0 1"/></asset>`;
  it.each([
    ['a can that rocks', FLOOR + loose('type="cylinder" size=".05 .1"', 'pos="0 0 .102" euler="2 0 0"')],
    ['a disc that rolls', `<geom type="plane" size="5 5 .1" euler="0 5 0"/>${loose('type="cylinder" size=".1 .03"', 'pos="0 0 .1004" euler="90 0 0"')}`],
    ['an egg that rocks', FLOOR + loose('type="ellipsoid" size=".15 .1 .08"', 'pos="0 0 .091" euler="0 20 0"')],
    ['a hull that tips back', FLOOR + loose('type="mesh" mesh="brick"', 'euler="10 0 0"')],
    ['a hull with a margin', FLOOR + loose('type="mesh" mesh="brick" margin=".03"', 'pos="0 0 .04"')],
    ['a ball on a height field', `<geom type="hfield" hfield="slope"/>${loose('size=".1"', 'pos="1 -.5 .4005"')}`],
  ])('%s', (_, bodies) => {
    const both = loadBoth(mjcf(bodies, assets), { 'brick.obj': objOf(brick(0.3, 0.2, 0.1)) });
    expect(driftOf(both, { speed: 0 })).toBeLessThan(0.02);
    expect(distance(both.robot.qpos.slice(2, 3), both.reference.qpos.slice(2, 3))).toBeLessThan(0.002);
  });
});
