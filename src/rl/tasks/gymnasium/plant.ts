// A robot as Gymnasium drives one: frames that are skipped, and resets with noise.
import { outOfRange } from '../../../input/checks';
import type { Random, Task } from '../../env/types';
import { loadModel } from '../../load';
import type { Model } from '../../mjcf/model';
import { assertNumbers } from '../../numbers';
import type { Robot, RobotJoint } from '../../robot/types';
import type { Settings, Source } from './settings';

/** What a task needs of a model. */
export interface Fit {
  task: string;
  /** The types of its first joints. */
  joints: RobotJoint['type'][];
  /** Whether hinges and slides may follow those. */
  isOpenEnded?: boolean;
  /** The names or indices of bodies that it must have. */
  bodies?: (string | number)[];
  needsSite?: boolean;
}

/** Gymnasium's `observation_structure`: how many numbers each part of an observation has, and how many of `qpos` it leaves out. */
export type Structure = Record<string, number> & { skipped_qpos?: number };

export const findBody = ({ bodies }: Robot, key: string | number): number => bodies.findIndex(({ name }, i) => name === key || i === key);

/** How many joints an error lists. */
const MOST_LISTED = 6;

function misfitOf(robot: Robot, { joints, isOpenEnded, bodies = [], needsSite }: Fit): string | undefined {
  const types = robot.joints.map(({ type }) => type);
  if (joints.some((type, i) => types[i] !== type) || (!isOpenEnded && types.length > joints.length)) {
    const found = types.slice(0, MOST_LISTED).join(', ') + (types.length > MOST_LISTED ? ', …' : '');
    return `its joints must ${isOpenEnded ? 'begin with' : 'be'} ${joints.join(', ')}, and it has ${found || 'none'}`;
  }
  const missing = bodies.find((key) => findBody(robot, key) < 0);
  if (missing !== undefined) return `it has no body ${JSON.stringify(missing)}`;
  if (needsSite && robot.sites.length === 0) return 'it has no <site> to mark its tip';
  return robot.actuators.length === 0 ? 'it has no actuator' : undefined;
}

export class Plant {
  readonly robot: Robot;
  readonly model: Model;
  /** Seconds in a step. */
  readonly dt: number;
  /** The qpos and qvel that a reset adds its noise to. At first they are the file's. */
  readonly rest: Float64Array;
  readonly restSpeeds: Float64Array;
  private readonly frameSkip: number;

  constructor({ model, name, readFile, frameSkip }: Settings<'frameSkip'> & Source, fit: Fit) {
    if (model === undefined) throw new TypeError(`makeEnv: ${fit.task} needs a model: the text of its MJCF file, which Gymnasium ships.`);
    ({ robot: this.robot, model: this.model } = loadModel(model, { name, readFile }, 'makeEnv', 'model'));
    const misfit = misfitOf(this.robot, fit);
    if (misfit) {
      this.robot.world.dispose();
      throw new RangeError(`makeEnv: the model does not fit ${fit.task}: ${misfit}.`);
    }
    this.frameSkip = frameSkip;
    this.dt = frameSkip * this.robot.world.fixedDt;
    this.rest = this.robot.qpos.slice();
    this.restSpeeds = this.robot.qvel.slice();
  }

  /** What every task on a model has. `observed` is the size of an observation, or the sizes of its parts. */
  basics(observed: number | Structure, maxEpisodeSteps = 1000): Omit<Task, 'step' | 'observe'> {
    const { robot, dt } = this;
    const ranges = robot.actuators.map(({ ctrlRange }) => ctrlRange ?? [-Infinity, Infinity]);
    const actionSpace = { shape: [ranges.length], low: ranges.map(([low]) => low), high: ranges.map(([, high]) => high) };
    const structure = typeof observed === 'number' ? undefined : Object.freeze(observed);
    const size = typeof observed === 'number' ? observed : Object.values(observed).reduce((sum, part) => sum + part) - (observed.skipped_qpos ?? 0);
    return { world: robot.world, robot, observationSpace: { shape: [size] }, actionSpace, maxEpisodeSteps, dt, attributes: this.attributes(structure) };
  }

  /** The parts that begin an observation: `qpos` without its first `skipped` numbers, and `qvel`. */
  stateParts(skipped: number): Structure {
    return { skipped_qpos: skipped, qpos: this.robot.qpos.length - skipped, qvel: this.robot.qvel.length };
  }

  /** Those of Gymnasium's `MujocoEnv` that need no MuJoCo. */
  private attributes(observationStructure: Structure | undefined): object {
    const { robot, rest, restSpeeds, frameSkip } = this;
    return Object.freeze({
      frameSkip,
      ...(observationStructure && { observationStructure }),
      get initQpos() {
        return rest.slice();
      },
      set initQpos(qpos: Float64Array) {
        assertNumbers(qpos, rest.length, 'setAttr', 'initQpos');
        rest.set(qpos);
      },
      get initQvel() {
        return restSpeeds.slice();
      },
      set initQvel(qvel: Float64Array) {
        assertNumbers(qvel, restSpeeds.length, 'setAttr', 'initQvel');
        restSpeeds.set(qvel);
      },
      stateVector: () => Float64Array.from([...robot.qpos, ...robot.qvel]),
      setState: (qpos: ArrayLike<number>, qvel: ArrayLike<number>) => robot.setState(qpos, qvel),
      getBodyCom(name: string) {
        const index = findBody(robot, name);
        if (index < 0) throw outOfRange('getBodyCom', 'name', "a body's", name);
        return Float64Array.from(robot.bodies[index].position.toArray());
      },
    });
  }

  /** The actuators keep the action within their ranges. */
  advance(action: Float64Array): void {
    this.robot.ctrl.set(action);
    this.robot.step(this.frameSkip);
  }

  /** The noise of the positions is always uniform. */
  startNearRest(random: Random, scale: number, speedNoise: 'uniform' | 'normal'): void {
    const qpos = this.rest.map((position) => position + random.uniform(-scale, scale));
    const qvel = this.restSpeeds.map((speed) => speed + scale * (speedNoise === 'normal' ? random.normal() : random.uniform(-1, 1)));
    this.robot.setState(qpos, qvel);
  }
}
