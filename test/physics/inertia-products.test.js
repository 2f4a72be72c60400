import { Quat, Vec3 } from 'tautline';
import { describe, expect, it } from 'vitest';
import { run } from '../support/scenes.js';
import { box, space, sphere } from '../support/shapes.js';

const TENSOR = { shape: sphere(1), mass: 1, inertia: [4, 5, 6], inertiaProducts: [1, -0.5, 2] };
const timesTensor = ({ x, y, z }) => new Vec3(4 * x + y + 2 * z, x + 5 * y - 0.5 * z, 2 * x - 0.5 * y + 6 * z);

describe('inertiaProducts', () => {
  it('are −Σ m·x·y and so on for the shapes, and 0 once inertia is given', () => {
    const shapes = [1, -1].map((side) => ({ shape: sphere(0.1), position: [side, 2 * side, 3 * side] }));
    const body = space().addBody({ shapes, mass: 2 });
    expect(body.inertiaProducts.equals([-4, -12, -6], 1e-9)).toBe(true);
    body.inertia = [1, 1, 1];
    expect(body.inertiaProducts.length()).toBe(0);
  });

  it.each(['an option', 'a property'])('as %s, turn an angular impulse L into the spin with I·ω = L', (way) => {
    const body = space().addBody(way === 'an option' ? TENSOR : { ...TENSOR, inertiaProducts: undefined });
    if (way === 'a property') body.inertiaProducts = TENSOR.inertiaProducts;
    body.applyAngularImpulse([1, 2, 3]);
    expect(timesTensor(body.angularVelocity).equals([1, 2, 3], 1e-5)).toBe(true);
  });

  it('make a ball tumble as the slanted box whose tensor they complete', () => {
    const slanted = { shapes: [{ shape: box(1, 2, 3), quaternion: Quat.fromEuler(0.3, 0.5, 0.7) }], mass: 2, angularVelocity: [1, 2, 3] };
    const [first, second] = [space(), space()];
    const brick = first.addBody(slanted);
    const ball = second.addBody({ shape: sphere(1), mass: 2, inertia: brick.inertia, inertiaProducts: brick.inertiaProducts, angularVelocity: [1, 2, 3] });
    for (const world of [first, second]) run(world, 2);
    expect(ball.quaternion.equals(brick.quaternion, 1e-4)).toBe(true);
  });

  // The second has every pair of axes in order, and only its determinant is negative.
  it.each([[[5, 0, 0]], [[-3, -3, -3]], [[NaN, 0, 0]]])('of %j are refused, and change nothing', (inertiaProducts) => {
    const world = space();
    const body = world.addBody(TENSOR);
    const hash = world.hash();
    expect(() => world.addBody({ ...TENSOR, inertiaProducts })).toThrow(/addBody: inertiaProducts/);
    expect(() => (body.inertiaProducts = inertiaProducts)).toThrow(/inertiaProducts/);
    expect([world.bodies.length, world.hash(), ...body.inertiaProducts.toArray()]).toEqual([1, hash, ...TENSOR.inertiaProducts]);
  });

  it('keep an inertia from being set that they would make impossible', () => {
    const body = space().addBody(TENSOR);
    expect(() => (body.inertia = [1, 1, 1])).toThrow(/inertiaProducts must leave every moment/);
    expect(body.inertia.toArray()).toEqual(TENSOR.inertia);
  });
});
