import { Vec3 } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seeds } from '../support/long.js';
import { boxMesh } from '../support/meshes.js';
import { fallsAsleep, seeded } from '../support/scenes.js';
import { box, capsule, randomTurn, randomVector, space, sphere } from '../support/shapes.js';

const ofBox = ({ x, y, z }) => 6 * Math.abs(x) + 3 * Math.abs(y) + 2 * Math.abs(z);
/** Each with the area that it shows to a direction in its own frame. */
const SHAPES = {
  sphere: [sphere(2), () => 4 * Math.PI],
  box: [box(1, 2, 3), ofBox],
  hull: [{ type: 'hull', vertices: boxMesh().vertices, scale: [1, 2, 3] }, ofBox],
  mesh: [{ type: 'mesh', ...boxMesh(), scale: [1, 2, 3] }, ofBox],
  capsule: [capsule(1, 3), ({ x, z }) => Math.PI + 6 * Math.hypot(x, z)],
  cylinder: [{ type: 'cylinder', radius: 1, length: 3 }, ({ x, y, z }) => Math.PI * Math.abs(y) + 6 * Math.hypot(x, z)],
  ellipsoid: [{ type: 'ellipsoid', radii: [1, 2, 3] }, ({ x, y, z }) => Math.PI * Math.hypot(6 * x, 3 * y, 2 * z)],
};

describe('an explosion', () => {
  it.each(Object.keys(SHAPES))('pushes a %s away by impulse × the area that faces it × (1 − distance / radius)', (name) => {
    for (const random of seeds(20, 200).map(seeded)) {
      const world = space();
      const [shape, areaOf] = SHAPES[name];
      const position = randomVector(random, 100);
      const away = randomTurn(random).rotate([1, 0, 0]);
      const body = world.addBody({ shape, mass: 50, position: position.add(away.scale(random(8, 15))), quaternion: randomTurn(random) });
      world.explode({ position, radius: 20, impulse: 30 });
      const direction = body.velocity.scale(1 / body.velocity.length());
      const impulse = 30 * areaOf(body.quaternion.inverse().rotate(direction)) * (1 - body.distanceTo(position) / 20);
      expect((50 * body.velocity.length()) / impulse).toBeCloseTo(1, 1.2);
      expect(direction.dot(away)).toBeGreaterThan(0.98);
    }
  });

  it('pushes particles by their discs, pulls if it is below 0, and wakes what it reaches', () => {
    const world = space();
    const things = [world.addParticle({ position: [2, 0, 0], radius: 1, mass: 2 }), world.addBody({ shape: sphere(1), mass: 2, position: [0, 0, 2] })];
    expect(fallsAsleep(world, things, 2)).toBe(true);
    world.explode({ position: [0, 0, 0], radius: 4, impulse: -8 });
    expect(things[0].velocity.distanceTo([-3 * Math.PI, 0, 0])).toBeLessThan(1e-4);
    expect(things[1].velocity.distanceTo([0, 0, -3 * Math.PI])).toBeLessThan(1e-4);
    expect(things.map(({ sleeping }) => sleeping)).toEqual([false, false]);
  });

  it('turns a body by the shape that it reaches, and throws up one that it is at the centre of', () => {
    const world = space();
    const bar = world.addBody({ shapes: [-5, 5].map((x) => ({ shape: sphere(0.5), position: [x, 0, 0] })) });
    const ball = world.addBody({ shape: sphere(0.5), position: [5, -2, 0] });
    world.explode({ position: [5, -2, 0], radius: 3, impulse: 100 });
    expect(bar.angularVelocity.z * bar.inertia.z).toBeCloseTo(5 * bar.velocity.y * bar.mass, 2);
    expect(bar.velocity.y * bar.mass).toBeCloseTo((100 * Math.PI) / 8, 3);
    expect(ball.velocity.y * ball.mass).toBeCloseTo((100 * Math.PI) / 4, 3);
  });

  it('leaves alone what is too far, off its mask, fixed, locked, disabled or a sensor', () => {
    const world = space();
    const options = [{ position: [6, 0, 0] }, { layer: 2 }, { type: 'kinematic' }, { lockTranslation: true }, { enabled: false }, { sensor: true }];
    const things = options.map((own) => world.addBody({ shape: sphere(0.5), position: [1, 0, 0], ...own }));
    things.push(world.addParticle({ position: [1, 0, 0], pinned: true }), world.addParticle({ position: [1, 0, 0], layer: 2 }));
    world.explode({ position: [0, 0, 0], radius: 5, impulse: 100, mask: 1 });
    for (const { velocity } of things) expect(velocity).toEqual(new Vec3());
  });
});
