import { Quat, Vec3 } from 'tautline';
import { rod } from '../lib/rod.js';

/** Metres: the radius of the track, and the length of two steps. */
const [TRACK, STRIDE] = [3.5, 2.4];
/** Metres per second squared. */
const ACCELERATION = 3;
const HIPS = new Vec3(0, 0.95, 0);
const [SUIT, SKIN] = [0x2f6fd6, 0xf0c9a0];

const pitch = (angle) => Quat.fromAxisAngle([0, 0, 1], angle);

/** A figure of kinematic bodies that runs in a circle at `options.speed`. Returns its trunk, whose origin is at the hips, and which faces +x. */
export function addRunner(world, options) {
  const add = (color, shapes, name) => world.addBody({ type: 'kinematic', shapes, color, name, friction: 0.2 });
  const trunk = add(SUIT, [rod([0, 0.05, 0], [0, 0.38, 0], 0.13), rod([0, 0.45, -0.16], [0, 0.45, 0.16], 0.075)], 'runner');
  const head = add(SKIN, [rod([0, 0.5, 0], [0, 0.62, 0], 0.045), rod([0.01, 0.69, 0], [0.01, 0.73, 0], 0.1)]);
  const limb = (color, length, radius) => add(color, [rod([0, 0, 0], [0, -length, 0], radius)]);
  const sides = [-1, 1].map((side) => ({
    side,
    leg: [limb(SUIT, 0.45, 0.075), limb(0xffb454, 0.44, 0.058)],
    arm: [limb(SUIT, 0.27, 0.048), limb(SKIN, 0.27, 0.04)],
  }));
  let [distance, speed] = [0, 0];

  /** Calls `place(body, position, quaternion)` for each body. */
  function pose(place) {
    const [angle, phase, effort] = [distance / TRACK, (2 * Math.PI * distance) / STRIDE, Math.min(1, speed / 3)];
    const hips = HIPS.add([TRACK * Math.sin(angle), -0.03 * effort * Math.cos(2 * phase), TRACK * (Math.cos(angle) - 1)]);
    const facing = Quat.fromAxisAngle([0, 1, 0], angle).multiply(pitch(-0.15 * effort));
    for (const body of [trunk, head]) place(body, hips, facing);

    function bend([upper, lower], root, swing, fold) {
      const [position, turn] = [hips.add(facing.rotate(root)), facing.multiply(pitch(effort * swing))];
      place(upper, position, turn);
      place(lower, position.add(turn.rotate([0, -upper.shape.length, 0])), turn.multiply(pitch(effort * fold)));
    }
    for (const { side, leg, arm } of sides) {
      bend(leg, [0, 0, 0.08 * side], 0.3 + 0.65 * side * Math.sin(phase), -0.8 - 0.7 * side * Math.cos(phase + 0.5));
      bend(arm, [0, 0.44, 0.21 * side], 0.1 - 0.55 * side * Math.sin(phase), 1.5);
    }
  }

  pose((body, position, quaternion) => Object.assign(body, { position, quaternion }));
  world.on('beforeTick', (dt) => {
    speed += Math.max(-ACCELERATION * dt, Math.min(ACCELERATION * dt, options.speed - speed));
    distance += speed * dt;
    pose((body, position, quaternion) => body.moveTo(position, quaternion));
  });
  return trunk;
}
