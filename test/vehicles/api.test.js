import { Quat, Vec3, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { addCar, run, SAG } from './support.js';

const WHEEL = { position: [0, -1, 0], radius: 0.3 };
const addBox = (world, options) => world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, ...options });

describe('addVehicle', () => {
  it.each([
    [{}, 'wheels is required'],
    [{ wheels: [] }, 'wheels must be a list of at least one wheel'],
    [{ wheels: [WHEEL, { position: [0, 0, 0] }] }, 'wheels[1].radius is required'],
    [{ wheels: [{ ...WHEEL, radius: 0 }] }, 'wheels[0].radius must be above 0'],
    [{ wheels: [{ ...WHEEL, frequency: NaN }] }, 'wheels[0].frequency must be a number'],
    [{ wheels: [{ ...WHEEL, travel: -1 }] }, 'wheels[0].travel must be at least 0'],
    [{ wheels: [{ ...WHEEL, steer: true }] }, 'Did you mean "steered"?'],
    [{ wheels: [WHEEL], forward: [0, 2, 0] }, 'forward must not lie along up'],
    [{ wheels: [WHEEL], up: [0, 0, 0] }, 'up must have a direction'],
    [{ wheels: [WHEEL], torque: -1 }, 'torque must be at least 0'],
    [{ wheels: [WHEEL], maxSteer: 35 }, 'maxSteer must be at most'],
  ])('refuses %j, and changes nothing', (options, message) => {
    const world = new World();
    const chassis = addBox(world);
    const before = world.hash();
    expect(() => world.addVehicle(chassis, options)).toThrow(message);
    expect([world.hash(), world.vehicles]).toEqual([before, []]);
  });

  it('refuses a chassis that is not a dynamic body, or has wheels', () => {
    const world = new World();
    expect(() => world.addVehicle(addBox(world, { type: 'static' }), { wheels: [WHEEL] })).toThrow('chassis must be a dynamic body');
    expect(() => world.addVehicle(world.addParticle({ position: [0, 0, 0] }), { wheels: [WHEEL] })).toThrow('chassis must be a Body');
    expect(() => world.addVehicle(addCar(world).chassis, { wheels: [WHEEL] })).toThrow('already has a vehicle');
  });

  it('gives a role that no wheel mentions to the usual wheels', () => {
    const roles = ({ wheels }) => wheels.map(({ steered, driven, handbrake }) => `${+steered}${+driven}${+handbrake}`).join(' ');
    expect(roles(addCar(new World()))).toBe('110 110 011 011');
    expect(roles(addCar(new World(), { wheel: (x, z) => (z < 0 ? { driven: true, steered: true } : {}) }))).toBe('000 000 111 111');
  });

  it('drives along any forward and up', () => {
    const world = new World({ gravity: [0, 0, -9.81] });
    world.addBody({ type: 'static', shape: { type: 'plane' }, quaternion: Quat.fromAxisAngle([1, 0, 0], Math.PI / 2) });
    const wheels = [-1, 1].flatMap((x) => [-1, 1].map((y) => ({ position: [x, y, -0.7 - SAG], radius: 0.3 })));
    const car = world.addVehicle(addBox(world, { position: [0, 0, 1] }), { wheels, forward: [1, 0, 0], up: [0, 0, 1], throttle: 0.5, steer: 0.3 });
    run(world, 2);
    const { x, y, z } = car.chassis.position;
    expect([x > 3, y > 0.3, z]).toEqual([true, true, expect.closeTo(1, 1)]);
  });
});

describe('a vehicle', () => {
  it('wakes for a new value, but not for the same or a bad one', () => {
    const world = new World({ ground: true });
    const car = addCar(world);
    for (const [owner, key, value] of [
      [car, 'steer', 0.5],
      [car, 'antiRoll', 0],
      [car, 'rollControl', false],
      [car.wheels[1], 'radius', 0.4],
    ]) {
      run(world, 4);
      Object.assign(owner, { [key]: owner[key] });
      expect(() => (owner[key] = 'x')).toThrow(`${key} must be`);
      expect(car.chassis.sleeping).toBe(true);
      owner[key] = value;
      expect([owner[key], car.chassis.sleeping]).toEqual([value, false]);
    }
  });

  it('goes with its chassis or its assembly, and leaves a plain body when it is removed', () => {
    const world = new World({ ground: true });
    const [first, second] = [0, 9].map((x) => addCar(world, { at: [x, 0, 0] }));
    const assembly = world.addAssembly({}, () => void addCar(world, { at: [18, 0, 0] }));
    expect(assembly.vehicles).toEqual([world.vehicles[2]]);
    run(world, 2);
    const { chassis, wheels } = second;
    for (const thing of [first.chassis, second, assembly]) world.remove(thing);
    expect([first.removed, world.vehicles]).toEqual([true, []]);
    expect(() => wheels[0].spin).toThrow('was removed');
    run(world, 2);
    expect(chassis.position.y).toBeCloseTo(0.3, 2);
  });

  it('draws its wheels on the ground, steered and rolling, between ticks', () => {
    const world = new World({ ground: true });
    const car = addCar(world, { speed: 3, wheel: () => ({ rollingResistance: 0 }) });
    const [wheel] = car.wheels;
    run(world, 0.1);
    for (let frame = 0; frame < 300; frame++) {
      world.step(1 / 144);
      const { y, z } = wheel.renderPosition;
      const angle = (z - 1.3) / 0.35;
      expect(y).toBeCloseTo(0.35, 2);
      expect(wheel.renderQuaternion.rotate([0, 1, 0]).distanceTo([0, Math.cos(angle), Math.sin(angle)])).toBeLessThan(0.02);
    }
    expect(wheel.ground).toMatchObject({ object: null, point: { x: expect.closeTo(0.8, 3), y: expect.closeTo(0, 3) }, normal: new Vec3(0, 1, 0) });
    car.steer = 1;
    expect(wheel.steerAngle).toBeCloseTo(Math.atan(2.6 / (2.6 / Math.tan(0.6) - 0.8)), 5);
    expect(wheel.renderQuaternion.rotate([1, 0, 0]).z).toBeCloseTo(-Math.sin(wheel.steerAngle), 3);
    const lines = world.readDebugLines().positions.length;
    world.remove(car);
    expect(lines).toBeGreaterThan(world.readDebugLines().positions.length);
  });

  it('has the same future after a restore and through bytes, and nearly so through a scene', () => {
    const world = new World({ ground: true });
    world.remove(addCar(world, { kind: 'truck', at: [50, 0, 0] }).chassis);
    addBox(world, { position: [0.8, -0.4, 2], type: 'static' });
    const car = addCar(world, { name: 'car', throttle: 1, steer: 0.2 });
    run(world, 0.5);
    const [snapshot, opened, loaded] = [world.snapshot(), deserialize(serialize(world)), loadScene(saveScene(world))];
    for (const each of [world, opened, loaded]) run(each, 2);
    const hash = world.hash();
    expect(opened.hash()).toBe(hash);
    expect(loaded.find('car').chassis.position.distanceTo(car.chassis.position)).toBeLessThan(0.01 * car.chassis.position.length());
    car.wheels[0].friction = 0.1;
    expect(world.hash()).not.toBe(hash);
    world.remove(car);
    world.restore(snapshot);
    run(world, 2);
    expect([world.hash(), car.wheels[0].friction]).toEqual([hash, 1]);
  });

  it('is read from a scene, which names the line of a bad option', () => {
    const text = (radius) => `bodies:
  - { name: cart, shape: { type: box, size: [1, 1, 1] } }
vehicles:
  - chassis: cart
    maxSteer: 30 deg
    wheels:
      - { position: [0, -1, 0], radius: ${radius} }`;
    expect(loadScene(text(0.3)).vehicles[0].maxSteer).toBeCloseTo(Math.PI / 6, 9);
    expect(() => loadScene(text(-1))).toThrow(/7.*radius must be above 0/s);
  });
});
