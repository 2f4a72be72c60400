import { type Body, type Joint, ragdoll, World } from '../../../index';
import { AXES } from '../../../math/vec3';
import type { Task } from '../../env/types';
import { jointOf, Servos } from './servos';
import { Trunk, TRUNK_NUMBERS } from './trunk';

/** Newton-metres for a radian. The two ankles have less than the 650 with which its weight topples it, so it falls unless it acts. */
const ANKLE_GAIN = 200;
const GAIN = 1000;
/** Of the springs that hold its head and arms. */
const STIFFNESS = 100;
/** Seconds: damping over gain. */
const DAMPING = 0.1;
/** Radians, for an action of 1. */
const SWING = 0.4;
/** It has fallen below this height of its pelvis in metres, or this cosine of its lean. It stands at 0.945 m. */
const LEAST_HEIGHT = 0.75;
const LEAST_UPRIGHTNESS = 0.8;
const ACTION_COST = 0.1;
/** Metres per second: the most that a reset gives its chest and pelvis, along x and along z. */
const SHOVE = 0.2;

export function stand(): Task {
  const world = new World({ ground: { friction: 1 }, fixedDt: 1 / 30, sleep: false });
  const figure = ragdoll(world, { name: 'figure', friction: 1 });

  // A motor drives only the twist of a ball joint, so hinges take its place.
  function hinges(label: string, axes: number[]): Joint[] {
    const ball = jointOf(figure, label);
    const { a, b, anchor } = ball;
    world.remove(ball);
    return axes.map((axis) => world.addJoint(a, b, { type: 'hinge', anchor, axis: AXES[axis], limits: [-1, 1] }));
  }

  const legs = ['left', 'right'].flatMap((side) => [...hinges(`${side}Hip`, [0, 2]), jointOf(figure, `${side}Knee`), jointOf(figure, `${side}Ankle`)]);
  const joints = [...hinges('waist', [0, 2]), ...legs];
  const ankles = [jointOf(figure, 'leftAnkle'), jointOf(figure, 'rightAnkle')];
  for (const joint of world.joints) {
    const p = ankles.includes(joint) ? ANKLE_GAIN : GAIN;
    const hold = joints.includes(joint)
      ? { motor: { maxEffort: SWING * p, pid: { p, d: DAMPING * p } } }
      : { stiffness: STIFFNESS, damping: DAMPING * STIFFNESS };
    Object.assign(joint, { friction: 0, ...hold });
  }
  const scales = joints.map(() => SWING);
  const servos = new Servos(world, joints, scales);
  const [pelvis, chest] = ['pelvis', 'chest'].map((label) => figure.part(label) as Body);
  const trunk = new Trunk(pelvis);
  let hasFallen = false;
  return {
    world,
    observationSpace: { shape: [TRUNK_NUMBERS + servos.observed] },
    actionSpace: servos.actionSpace,
    maxEpisodeSteps: 300,
    reset(random, info) {
      chest.velocity = pelvis.velocity = [random.uniform(-SHOVE, SHOVE), 0, random.uniform(-SHOVE, SHOVE)];
      info.height = pelvis.position.y;
    },
    step(action, info) {
      const effort = servos.drive(action);
      world.tick();
      info.height = pelvis.position.y;
      hasFallen = info.height < LEAST_HEIGHT || trunk.uprightness < LEAST_UPRIGHTNESS;
      return (hasFallen ? 0 : 1) - ACTION_COST * effort;
    },
    observe: (out) => servos.observe(out, trunk.observe(out)),
    isTerminated: () => hasFallen,
  };
}
