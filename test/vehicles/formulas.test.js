import { Quat, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addCar, cross, FLOORS, G, KINDS, loadOf, onFloor, run, SAG, sideslipOf, uprightness, yaw } from './support.js';

const kinds = Object.keys(KINDS);
const floors = Object.keys(FLOORS);
const RATES = [30, 60, 120];
const expectNear = (value, wanted, share) => expect(Math.abs(value / wanted - 1), `${value} for ${wanted}`).toBeLessThan(share);
/** The inertia of the wheels adds this share to the mass that is sped up. */
const WHEELS = 0.015;

describe('the suspension', () => {
  it.each(cross(kinds, floors))('of a %s on a %s sags by g / ω², bears its weight and sleeps', (kind, floor) => {
    for (const [i, frequency] of [1.2, 1.5, 2.5].entries()) {
      const world = onFloor(floor, { fixedDt: 1 / RATES[i], sleep: false });
      const car = addCar(world, { kind, at: [3.3 * i, 0.2, -7.1 * i], quaternion: yaw(i), wheel: () => ({ frequency }) });
      run(world, 6);
      const sag = G / (2 * Math.PI * frequency) ** 2;
      for (const wheel of car.wheels) expectNear(wheel.compression, sag, 0.002);
      expect(car.chassis.position.y).toBeCloseTo(KINDS[kind].height + SAG - sag, 2);
      expectNear(loadOf(car), KINDS[kind].mass * G, 0.001);
      world.sleep = true;
      run(world, 1);
      expect(car.chassis.sleeping).toBe(true);
    }
  });

  it('sits level with its centre of mass off the middle, and shares the load by the lever rule', () => {
    const world = new World({ ground: true });
    const car = addCar(world, { body: { centerOfMass: [0.1, -0.2, 0.5] } });
    run(world, 4);
    for (const wheel of car.wheels) expectNear(wheel.compression, SAG, 0.01);
    expectNear(car.wheels[0].load + car.wheels[1].load, (1200 * G * 1.8) / 2.6, 0.01);
  });

  it.each([0.1, 0.3, 0.5])('overshoots as a damping ratio of %f gives', (dampingRatio) => {
    const world = new World({ ground: true, fixedDt: 1 / 240, substeps: 8 });
    const car = addCar(world, { at: [0, 0.05, 0], wheel: () => ({ dampingRatio }) });
    let lowest = Infinity;
    run(world, 1, () => (lowest = Math.min(lowest, car.chassis.position.y)));
    expectNear((0.75 - lowest) / 0.05, Math.exp((-Math.PI * dampingRatio) / Math.sqrt(1 - dampingRatio ** 2)), 0.03);
  });

  it.each(cross(kinds, RATES))('of a %s at %i Hz takes a drop of 3 m on its bump stops, and gains no energy', (kind, rate) => {
    const world = new World({ ground: true, fixedDt: 1 / rate });
    const car = addCar(world, { kind, at: [0, 3, 0] });
    const heights = [];
    run(world, 5, () => heights.push(car.chassis.position.y - KINDS[kind].height));
    expect(Math.min(...heights)).toBeGreaterThan(SAG - 0.3 - 0.02);
    expect(Math.max(...heights.slice(rate))).toBeLessThan(0.15);
    expect(car.chassis.sleeping).toBe(true);
  });

  it('rolls 1 + antiRoll times less under a torque', () => {
    for (const antiRoll of [0, 1, 3]) {
      const world = new World({ ground: { friction: 0 }, sleep: false });
      const car = addCar(world, { antiRoll, body: { centerOfMass: [0, -0.75, 0] } });
      world.on('beforeTick', () => car.chassis.applyTorque([0, 0, 1000]));
      run(world, 4);
      expectNear(2 * car.chassis.quaternion.z, 1000 / (((1200 * G) / SAG) * 0.8 ** 2 * (1 + antiRoll)), 0.07);
    }
  });
});

describe('the engine', () => {
  it.each(cross(kinds, RATES, [1, -0.5]))('speeds up a %s at %i Hz and throttle %f by torque / (radius × mass)', (kind, rate, throttle) => {
    const { mass, radius } = KINDS[kind];
    const world = onFloor('field', { fixedDt: 1 / rate });
    const car = addCar(world, { kind, quaternion: yaw(rate), torque: 3 * mass * radius, throttle, wheel: () => ({ rollingResistance: 0 }) });
    run(world, 3);
    expectNear(car.speed, (9 * throttle) / (1 + WHEELS), 0.01);
    expect(sideslipOf(car) % (Math.PI - 0.01)).toBeLessThan(0.011);
    for (const wheel of car.wheels) expectNear(wheel.spin * radius, car.speed, 0.04);
  });

  it('adds kinetic energy at its power, and stops at its top speed', () => {
    const world = new World({ ground: true });
    const car = addCar(world, { speed: 20, power: 30000, throttle: 1 });
    run(world, 5);
    expectNear(600 * (1 + WHEELS) * (car.speed ** 2 - 400), 5 * 30000, 0.02);
    car.topSpeed = 27;
    run(world, 10);
    expectNear(car.speed, 27, 0.005);
  });

  it.each([0.05, 0.2])('gets no more than its grip from ground of friction %f, and spins its wheels without traction control', (friction) => {
    for (const tractionControl of [true, false]) {
      const world = new World({ ground: { friction } });
      const car = addCar(world, { torque: 6000, power: Infinity, throttle: 1, tractionControl });
      run(world, 2);
      expectNear(car.speed, 2 * (friction / 0.5) * G, 0.02);
      expect(car.wheels.every(({ slip }) => slip > 0.5)).toBe(!tractionControl);
    }
  });

  it('coasts against its rolling resistance, and then sleeps', () => {
    const world = new World({ ground: true });
    const car = addCar(world, { speed: 2, wheel: () => ({ rollingResistance: 0.05 }) });
    run(world, 6);
    expectNear(car.chassis.position.z, (4 * (1 + WHEELS)) / (2 * 0.05 * G), 0.02);
    expect(car.chassis.sleeping).toBe(true);
  });
});

describe('the brakes', () => {
  it.each(cross(kinds, RATES, ['plane', 'field']))('stop a %s at %i Hz on a %s in v² / 2g, with no rocking afterwards', (kind, rate, floor) => {
    const world = onFloor(floor, { fixedDt: 1 / rate, sleep: false });
    const car = addCar(world, { kind, quaternion: yaw(rate), speed: 20, brake: 1 });
    run(world, 1);
    for (const wheel of car.wheels) expect([wheel.spin, wheel.slip]).toEqual([0, expect.closeTo(1, 3)]);
    run(world, 3.5);
    const { x, z } = car.chassis.position;
    expectNear(Math.hypot(x, z), 400 / (2 * G), 0.02);
    run(world, 2, () => expect(car.chassis.velocity.length()).toBeLessThan(0.005));
  });

  it('slow it by brakeTorque / (radius × mass) while its wheels roll', () => {
    const world = new World({ ground: true });
    const car = addCar(world, { speed: 20, brakeTorque: 4000, brake: 0.5, wheel: () => ({ rollingResistance: 0 }) });
    run(world, 2);
    expectNear(20 - car.speed, (2 * 2000) / (0.35 * 1200 * (1 + WHEELS)), 0.01);
  });

  const slope = Quat.fromAxisAngle([1, 0, 0], Math.PI / 12);

  it.each(cross(['plane', 'box', 'mesh', 'field'], [0, 180, 90, 37]))('hold a parked car on a %s of 15°, facing %i°', (floor, degrees) => {
    const world = onFloor(floor, { sleep: false }, slope);
    const car = addCar(world, { quaternion: slope.multiply(yaw((degrees * Math.PI) / 180)), brake: 1 });
    run(world, 3);
    const start = car.chassis.position;
    run(world, 60);
    expect(car.chassis.position.distanceTo(start)).toBeLessThan(0.001);
  });

  it('hold it by the handbrake, and let it roll at g sin θ when that is let off', () => {
    const world = onFloor('plane', {}, slope);
    const car = addCar(world, { quaternion: slope, handbrake: 1, wheel: () => ({ rollingResistance: 0 }) });
    run(world, 4);
    expect(car.chassis.sleeping).toBe(true);
    car.handbrake = 0;
    run(world, 3);
    expectNear(car.speed, (3 * G * Math.sin(Math.PI / 12)) / (1 + WHEELS), 0.01);
  });
});

describe('the steering', () => {
  it.each(cross(['kart', 'car'], RATES, [1, -0.5, 0.2]))('turns a %s at %i Hz and steer %f about a point wheelbase / tan δ aside', (kind, rate, steer) => {
    const world = new World({ ground: true, fixedDt: 1 / rate });
    const car = addCar(world, { kind, steer, throttle: 0.5, topSpeed: 1 });
    run(world, 5);
    expectNear(car.speed / car.chassis.angularVelocity.y, (2 * KINDS[kind].axles[0]) / Math.tan(0.6 * steer), 0.02);
  });

  it.each([5, 10, 15])('runs wide at %i m/s by the understeer of the bicycle model', (topSpeed) => {
    const world = new World({ ground: true });
    const car = addCar(world, { steer: 0.1, throttle: 0.5, topSpeed });
    run(world, 15);
    const gradient = (0.07 - 0.045) / G;
    expectNear(car.speed / car.chassis.angularVelocity.y, (2.6 + gradient * car.speed ** 2) / Math.tan(0.06), 0.03);
  });

  const DRIVES = { all: () => true, front: (z) => z > 0, rear: (z) => z < 0 };

  it.each(cross(kinds, Object.keys(DRIVES), [0.2, 0.5, 1]))('neither spins nor tips a %s with %s-wheel drive on friction %f', (kind, drive, friction) => {
    for (const [speed, throttle, lock] of cross([8, 30], [0, 1], [0.25, 1])) {
      const world = new World({ ground: { friction } });
      const car = addCar(world, { kind, speed, throttle, wheel: (x, z) => ({ driven: DRIVES[drive](z) }) });
      let [sideslip, upright] = [0, 1];
      for (const steer of [lock, -lock, lock, 0, 0, 0]) {
        car.steer = steer;
        run(world, 1.5, () => ([sideslip, upright] = [Math.max(sideslip, car.speed > 3 ? sideslipOf(car) : 0), Math.min(upright, uprightness(car))]));
      }
      const which = `${speed} m/s, throttle ${throttle}, steer ${lock}`;
      expect.soft(sideslip, which).toBeLessThan(0.8);
      expect.soft(upright, which).toBeGreaterThan(0.95);
      expect.soft(Math.abs(car.chassis.angularVelocity.y), which).toBeLessThan(0.05);
    }
  });

  it('drifts on the handbrake, and straightens when that is let off', () => {
    const world = new World({ ground: true });
    const car = addCar(world, { speed: 18, steer: 0.5, handbrake: 1 });
    run(world, 0.6);
    expect(sideslipOf(car)).toBeGreaterThan(0.25);
    Object.assign(car, { handbrake: 0, steer: -0.5, throttle: 0.4 });
    run(world, 0.5);
    car.steer = 0;
    run(world, 2);
    expect(sideslipOf(car)).toBeLessThan(0.01);
    expect(car.speed).toBeGreaterThan(5);
  });

  it('does not steer locked wheels', () => {
    const world = new World({ ground: true });
    const car = addCar(world, { speed: 20, steer: 1, brake: 1 });
    run(world, 4);
    expect(Math.abs(car.chassis.position.x)).toBeLessThan(1);
  });
});
