import { Quat, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { box } from '../support/shapes.js';

const RATES = [50, 60, 144, 240];
const turn = (angle) => Quat.fromAxisAngle([0, 1, 0], angle);

/** Calls `write` before each frame, and returns what `read` gives after each, once the blend has two ticks to go by. */
function frames(world, rate, write, read) {
  const seen = Array.from({ length: 40 }, (_, frame) => {
    write(frame + 1);
    world.step(1 / rate);
    return read();
  });
  return seen.slice(15);
}

function expectSteady(values, change) {
  for (let i = 1; i < values.length; i++) expect(values[i] - values[i - 1]).toBeCloseTo(change, 4);
}

const WRITES = {
  quaternion: (frame) => turn(frame / 20),
  friction: (frame) => frame / 50,
  mass: (frame) => frame,
  shape: (frame) => box(1 + frame / 50),
  centerOfMass: (frame) => [frame / 100, 0, 0],
  mask: (frame) => frame,
};

describe.each(RATES)('at %d frames a second', (rate) => {
  it.each(Object.keys(WRITES))('a body is drawn at its speed while its %s is written', (field) => {
    for (const options of [{}, { type: 'kinematic' }, { centerOfMass: [0.3, 0, 0.2] }]) {
      const world = new World({ gravity: [0, 0, 0] });
      const body = world.addBody({ shape: box(1), velocity: [6, 0, 0], ...options });
      const read = () => [body.renderPosition.x, world.readRenderPoses(new Float64Array(7))[0]];
      const seen = frames(world, rate, (frame) => (body[field] = WRITES[field](frame)), read);
      for (const way of [0, 1])
        expectSteady(
          seen.map((pair) => pair[way]),
          6 / rate,
        );
    }
  });

  it.each(['quaternion', 'friction'])('a body follows moveTo smoothly while its %s is written', (field) => {
    const world = new World();
    const body = world.addBody({ type: 'kinematic', shape: box(1) });
    const write = (frame) => {
      body.moveTo([(6 * frame) / rate, 0, 0]);
      body[field] = WRITES[field](frame);
    };
    expectSteady(
      frames(world, rate, write, () => body.renderPosition.x),
      6 / rate,
    );
    expect(body.quaternion.equals(field === 'quaternion' ? turn(2) : turn(0), 1e-6)).toBe(true);
    for (let tick = 0; tick < 3; tick++) world.tick();
    expect(body.velocity).toEqual(new Vec3());
  });

  it('a body is drawn at its spin while its position is written', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const body = world.addBody({ shape: box(1), angularVelocity: [0, 2, 0] });
    const angle = () => 2 * Math.atan2(body.renderQuaternion.y, body.renderQuaternion.w);
    expectSteady(
      frames(world, rate, (frame) => (body.position = [frame, 0, 0]), angle),
      2 / rate,
    );
  });
});

describe('between two ticks', () => {
  function moving() {
    const world = new World({ gravity: [0, 0, 0] });
    const body = world.addBody({ shape: box(1), velocity: [6, 0, 0], angularVelocity: [0, 2, 0] });
    world.step(2.5 / 60);
    return body;
  }

  it('what is written is drawn at once', () => {
    expect(Object.assign(moving(), { position: [0, 9, 0] }).renderPosition).toEqual(new Vec3(0, 9, 0));
    expect(Object.assign(moving(), { quaternion: turn(1) }).renderQuaternion.equals(turn(1), 1e-6)).toBe(true);
  });

  it.each([{ type: 'static' }, { enabled: false }])('a body that gets %o is drawn where it is', (change) => {
    const body = Object.assign(moving(), change);
    expect([body.renderPosition, body.renderQuaternion]).toEqual([body.position, body.quaternion]);
  });

  it('a new position ends a moveTo', () => {
    const world = new World();
    const body = world.addBody({ type: 'kinematic', shape: box(1) });
    body.moveTo([5, 0, 0]);
    body.position = [0, 1, 0];
    world.tick();
    expect(body.position).toEqual(new Vec3(0, 1, 0));
  });
});
