import { Coupling, limits, World } from 'tautline';
import { exportLua } from 'tautline/lua';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { addCube, randomTurn } from '../support/joints.js';
import { run } from '../support/scenes.js';

function machine() {
  const world = new World();
  const join = (options) => world.addJoint(null, addCube(world, [world.bodies.length, 0, 0]), options);
  const hinge = join({ type: 'hinge', motor: { mode: 'velocity', target: 9, maxEffort: 4 } });
  const slider = join({ type: 'slider' });
  const generic = join({ type: 'generic', axes: { y: { stiffness: 50 }, aboutZ: 'free' } });
  const ball = join({ type: 'ball', motor: { orientation: randomTurn(1), pid: { p: 1, i: 1, d: 0.2 } } });
  const fixed = join({ type: 'fixed' });
  run(world, 0.3);
  const spare = world.addCoupling([{ joint: hinge }], { damping: 0.01 });
  const rack = world.addCoupling([{ joint: hinge, ratio: 0.1 }, { joint: slider }], { name: 'rack' });
  const belt = world.addCoupling([{ joint: hinge }, { joint: generic, axis: 'aboutZ', ratio: -1 }], { stiffness: 2, damping: 0.1 });
  world.remove(spare);
  run(world, 1);
  return { world, hinge, slider, generic, ball, fixed, rack, belt };
}

describe('addCoupling', () => {
  it('lists it, names it, and gives it to the assembly that is being built', () => {
    const { world, hinge, slider, rack, belt } = machine();
    expect(world.couplings).toEqual([belt, rack]);
    expect(world.find('rack')).toBeInstanceOf(Coupling);
    expect(rack.terms.map(({ joint, ratio, axis }) => [joint.index, ratio, axis])).toEqual([
      [hinge.index, 0.1, 'aboutX'],
      [slider.index, 1, 'x'],
    ]);
    const assembly = world.addAssembly({}, () => world.addCoupling([{ joint: slider }], { userData: 7 }));
    expect(assembly.couplings.map(({ userData }) => userData)).toEqual([7]);
    world.remove(assembly);
    world.remove(slider.b);
    expect(world.couplings.map(({ terms }) => terms.length)).toEqual([2]);
    expect(() => rack.position).toThrow('The Coupling "rack" was removed');
  });

  it('refuses bad input by name, and changes nothing', () => {
    const { world, hinge, generic, fixed, rack } = machine();
    const before = world.hash();
    for (const [terms, options, message] of [
      [undefined, {}, 'terms must be an array'],
      [[], {}, 'terms must be a list of at least 1'],
      [Array(limits.termsPerCoupling + 1).fill({ joint: hinge }), {}, 'terms must be a list of at most 32'],
      [[{ joint: hinge.b }], {}, 'terms[0].joint must be a Joint'],
      [[{ joint: machine().hinge }], {}, 'terms[0].joint is a Joint of another world'],
      [[{ joint: hinge }, { joint: fixed }], {}, 'terms[1].joint must have a free axis'],
      [[{ joint: hinge }, { joint: hinge }], {}, 'terms[1].joint is that of terms[0] again'],
      [[{ joint: hinge, ratio: 0 }], {}, 'terms[0].ratio must be'],
      [[{ joint: hinge, ratio: NaN }], {}, 'terms[0].ratio must be a number'],
      [[{ joint: generic }], {}, "terms[0].axis must be 'y' or 'aboutZ'"],
      [[{ joint: generic, axis: 'x' }], {}, "terms[0].axis must be 'y' or 'aboutZ'"],
      [[{ joint: hinge }], { limits: [1, 0] }, 'limits must be [low, high]'],
      [[{ joint: hinge }], { name: 'rack' }, 'name must be unique'],
    ]) {
      expect(() => world.addCoupling(terms, options)).toThrow(`addCoupling: ${message}`);
    }
    expect(() => (rack.stiffness = -1)).toThrow('Coupling: stiffness must be');
    expect(world.hash()).toBe(before);
  });
});

describe('the axes of a joint', () => {
  it('refuse bad input by name, and change nothing', () => {
    const { world, hinge, generic } = machine();
    const before = world.hash();
    const add = (options) => () => world.addJoint(null, hinge.b, { type: 'generic', ...options });
    expect(add({ axes: { x: 'open' } })).toThrow("addJoint: axes.x must be 'locked', 'free' or an object of options");
    expect(add({ axes: { aboutx: 'free' } })).toThrow('Did you mean "aboutX"?');
    expect(add({ axes: { y: { damping: -1 } } })).toThrow('axes.y.damping must be');
    expect(add({ limits: [0, 1] })).toThrow('a generic joint cannot have limits');
    expect(add({ type: 'hinge', axes: {} })).toThrow('a hinge joint cannot have axes');
    expect(() => (hinge.axes.x = 'free')).toThrow("That needs the type 'generic'");
    expect(() => (generic.axes.x.stiffness = 1)).toThrow('axes.x of this generic joint cannot have stiffness');
    expect(() => (generic.axes = { x: 'free' })).toThrow('axes.aboutZ cannot be locked');
    Object.assign(generic, { axes: generic.axes });
    expect(world.hash()).toBe(before);
  });
});

describe('a world with couplings, a generic joint and an orientation motor', () => {
  it('has each of their options in its hash', () => {
    const { world, generic, ball, rack, belt } = machine();
    const start = world.snapshot();
    const hashes = [
      () => {},
      () => (generic.axes.y.restPosition = 1),
      () => (generic.axes.z = 'free'),
      () => (ball.motor.orientation = randomTurn(2)),
      () => (rack.limits = [-Infinity, Infinity]),
      () => (belt.friction = 1),
    ].map((edit) => {
      world.restore(start);
      edit();
      return world.hash();
    });
    expect(new Set(hashes).size).toBe(hashes.length);
  });

  it('has the same future after a rollback, and from its bytes', () => {
    const { world, hinge, generic, rack } = machine();
    const [start, opened] = [world.snapshot(), deserialize(serialize(world))];
    const expected = run(world, 1).hash();
    for (const joint of [hinge, generic]) world.remove(joint);
    world.restore(start);
    expect(rack.removed).toBe(false);
    expect([run(world, 1).hash(), run(opened, 1).hash()]).toEqual([expected, expected]);
  });

  it('goes on from a scene file as it would have', () => {
    const { world } = machine();
    const readings = ({ couplings, joints }) => [...couplings, joints[2].axes.aboutZ, joints[3].axes.aboutY].map(({ position }) => position);
    const opened = loadScene(saveScene(world));
    const expected = readings(run(world, 0.5));
    readings(run(opened, 0.5)).forEach((position, i) => expect(position).toBeCloseTo(expected[i], 3));
  });

  it('is read from what a person writes', () => {
    const scene = (axes) => `
bodies:
  - { name: nut, shape: { type: sphere, radius: 1 } }
joints:
  - { name: screw, type: generic, b: nut, axes: ${axes} }
couplings:
  - terms: [{ joint: screw, axis: x }, { joint: screw, axis: aboutX, ratio: -1/100 }]`;
    expect(loadScene(scene('{ x: Free, aboutX: { limits: [0, 180 deg] } }')).joints[0].axes.aboutX.limits).toEqual([0, Math.PI]);
    expect(() => loadScene(scene('{ x: { restPosition: 9 deg }, aboutX: free }'))).toThrow('a plain number');
    expect(() => loadScene(scene('{ x: free }'))).toThrow("axis must be 'x'");
  });

  it('draws a line for each coupling, and is refused as a script', () => {
    const { world, rack } = machine();
    const before = world.readDebugLines().positions.length;
    world.remove(rack);
    expect(before - world.readDebugLines().positions.length).toBe(6);
    expect(() => exportLua(world)).toThrow('cannot hold couplings');
  });
});
