// How a user sees tendons and actuators. Each number is measured when it is read.
import type { JointModel, TendonModel } from '../mjcf/model';
import type { Actuator } from './actuators/actuator';
import { lengthOf, speedOf, type Transmission } from './transmissions/transmission';
import type { RobotActuator, RobotJoint, RobotTendon } from './types';

export const showTendon = ({ name, range }: TendonModel, transmission: Transmission): RobotTendon =>
  Object.freeze({
    name,
    range: Object.freeze(range),
    get length() {
      return lengthOf(transmission);
    },
    get speed() {
      return speedOf(transmission);
    },
  });

export function showActuator(actuator: Actuator, joints: ReadonlyMap<JointModel, RobotJoint>, tendons: ReadonlyMap<TendonModel, RobotTendon>): RobotActuator {
  const { name, transmission: own, ctrlRange, actIndex } = actuator.model;
  return Object.freeze({
    name,
    joint: own.type === 'joint' ? joints.get(own.joint) : undefined,
    tendon: own.type === 'tendon' ? tendons.get(own.tendon) : undefined,
    ctrlRange: Object.freeze(ctrlRange),
    actIndex,
    get length() {
      return actuator.gear * lengthOf(actuator.transmission);
    },
    get speed() {
      return actuator.gear * speedOf(actuator.transmission);
    },
    get force() {
      return actuator.force;
    },
  });
}
