import { type Body, Quat, robotArm, World } from '../../../index';
import type { Task } from '../../env/types';
import { appendVector } from '../arithmetic';
import { jointOf, Servos } from './servos';

/** Metres: where the tip starts. The arm is bent there, so that it can move every way. */
const HOME = [0.6, 0.5, 0];
const TICKS_TO_HOME = 60;
/** Radians per second, for an action of 1. */
const SPEED = 2;
const ACTION_COST = 0.01;

export function reach(): Task {
  const world = new World({ fixedDt: 1 / 30, sleep: false });
  const arm = robotArm(world, { name: 'arm' });
  const target = world.addBody({ name: 'target', type: 'kinematic', shape: { type: 'sphere', radius: 0.04 }, layer: 0, mask: 0, color: 0xff6b6b });
  arm.reach(HOME);
  for (let tick = 0; tick < TICKS_TO_HOME; tick++) world.tick();
  const joints = ['waist', 'shoulder', 'elbow', 'wrist'].map((label) => jointOf(arm, label));
  for (const joint of joints) joint.motor = { mode: 'velocity', maxEffort: joint.motor?.maxEffort };
  const servos = new Servos(world, joints, [SPEED, SPEED, SPEED, SPEED]);
  const turret = arm.part('turret') as Body;
  const distance = (): number => arm.tip.distanceTo(target.position);
  return {
    world,
    observationSpace: { shape: [3 + servos.observed] },
    actionSpace: servos.actionSpace,
    maxEpisodeSteps: 100,
    reset(random, info) {
      target.position = Quat.fromAxisAngle([0, 1, 0], random.uniform(-1, 1)).rotate([random.uniform(0.4, 0.8), random.uniform(0.2, 0.7), 0]);
      info.distance = distance();
    },
    step(action, info) {
      const effort = servos.drive(action);
      world.tick();
      info.distance = distance();
      return -info.distance - ACTION_COST * effort;
    },
    // Along the turret's axes, one linear law serves every heading.
    observe: (out) => servos.observe(out, appendVector(out, 0, turret.quaternion.inverse().rotate(target.position.sub(arm.tip)))),
  };
}
