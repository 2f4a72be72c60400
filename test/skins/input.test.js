import { gridCloth, softMesh, World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { capeMesh, matrixOf } from '../support/skins.js';

const MESH = capeMesh(3, 3);
const changed = (list, at, value) => list.map((each, i) => (i === at ? value : each));
const withSkin = (skin) => ({ ...MESH, skin: { ...MESH.skin, ...skin } });

describe('softMesh', () => {
  it.each([
    [{ joints: changed(MESH.skin.joints, 5, -1) }, /softMesh: skin\.joints\[5\] must be a whole number from 0 to 65535, got -1/],
    [{ joints: undefined }, /softMesh: skin\.joints is required/],
    [{ joints: [0, 0] }, /skin\.joints must hold 36 numbers, 4 for each of the 9 vertices, got 2/],
    [{ weights: changed(MESH.skin.weights, 6, NaN) }, /skin\.weights\[6\] must be a number, got NaN/],
    [{ weights: changed(MESH.skin.weights, 6, -1) }, /skin\.weights\[6\] must be at least 0/],
    [{ weights: changed(MESH.skin.weights, 8, 0) }, /skin\.weights\[8\] to \[11\], of vertex 2, must have a finite sum above 0/],
    [{ maxDistance: -1 }, /skin\.maxDistance must be at least 0/],
    [{ maxDistance: [1] }, /skin\.maxDistance must hold 9 numbers/],
    [{ backstop: changed(MESH.skin.maxDistance, 4, NaN) }, /skin\.backstop\[4\] must be a number/],
    [{ backStop: 1 }, /unknown option "backStop" in skin\. Did you mean "backstop"/],
  ])('refuses a bad skin, and adds nothing (%#)', (skin, message) => {
    const world = new World();
    const before = world.hash();
    expect(() => softMesh(world, withSkin(skin))).toThrow(message);
    expect(world.hash()).toBe(before);
  });

  it('gives a seam the strictest of its limits', () => {
    const vertices = [0, 2, 0, 1, 2, 0, 0, 1, 0, 1, 2, 0, 1, 1, 0, 0, 1, 0];
    const skin = { joints: new Array(24).fill(0), weights: new Array(24).fill(1), maxDistance: [1, 1, 1, 0, 1, 1] };
    expect(softMesh(new World(), { vertices, skin }).particles.map(({ pinned }) => pinned)).toEqual([false, true, false, false]);
  });
});

describe('pose', () => {
  const GOOD = [matrixOf(), matrixOf(undefined, [1, 0, 0])].flat();

  it.each([
    [changed(GOOD, 21, NaN), undefined, /pose: matrices\[21\], of joint 1, must be a number, got NaN/],
    [changed(GOOD, 12, Infinity), { teleport: true }, /matrices\[12\], of joint 0, must be finite/],
    [changed(GOOD, 0, '1'), undefined, /matrices\[0\], of joint 0, must be a number/],
    [GOOD.slice(16), undefined, /pose: skin\.joints\[9\], of vertex 2, is joint 1, but matrices has only 1/],
    [GOOD.slice(1), undefined, /matrices must be a list of 16 numbers for each/],
    [undefined, undefined, /matrices must be an array/],
    [GOOD, { teleport: 1 }, /pose: teleport must be true or false/],
    [GOOD, { telport: true }, /Did you mean "teleport"/],
  ])('refuses a bad pose, and changes nothing (%#)', (matrices, options, message) => {
    const world = new World();
    const cloth = softMesh(world, withSkin({ joints: changed(MESH.skin.joints, 9, 1) }));
    const before = world.hash();
    expect(() => cloth.pose(matrices, options)).toThrow(message);
    expect(world.hash()).toBe(before);
  });

  it('needs a skin, on a surface that is still there', () => {
    const world = new World();
    expect(() => gridCloth(world).surfaces[0].pose(GOOD)).toThrow(/pose: this surface has no skin/);
    const cloth = softMesh(world, MESH);
    world.remove(cloth);
    expect(() => cloth.pose(GOOD)).toThrow(/was removed/);
  });

  const SCALES = [0, 1e-200, 1e6, -1].flatMap((factor) => [1, 1e8].map((size) => [factor, size]));

  it.each(SCALES)('bears matrices that scale by %d a mesh of %d m', (factor, size) => {
    const world = new World();
    const cloth = softMesh(world, { ...withSkin({ backstop: 0 }), vertices: MESH.vertices.map((coordinate) => coordinate * size) });
    for (const teleport of [false, true, false]) {
      for (const matrix of [matrixOf().map((value) => value * factor), matrixOf()]) {
        cloth.pose(matrix, { teleport });
        world.step(0.02);
        expect(cloth.readVertices().every(Number.isFinite)).toBe(true);
        expect(deserialize(serialize(world)).hash()).toBe(world.hash());
      }
    }
  });
});
