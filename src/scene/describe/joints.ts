import type { AxisName, AxisOptions, Coupling, Joint, JointAxis, JointFrame, JointFrameOptions, Motor, MotorOptions, World } from '../../index';
import { AXIS_NAMES, JOINT_NUMBERS, readCoupling, readJoint } from '../../inside';
import type { AxisData, CouplingData, JointData } from '../data';
import { POSE_DEFAULTS } from './bodies';
import { listed, type Saving, trimmed } from './saving';

const JOINT_DEFAULTS = { ...JOINT_NUMBERS, collide: false, nearPosition: 0, integral: 0 };

const isChained = ({ type }: Joint): boolean => type === 'hinge' || type === 'slider';
const pairOf = ({ a, b }: Joint): string => [a?.index ?? -1, b.index].sort().join();

const describeFrame = ({ position, quaternion }: JointFrame): JointFrameOptions =>
  trimmed({ position: listed(position), quaternion: quaternion.toArray() }, POSE_DEFAULTS);

const describeMotor = ({ mode, target, maxEffort, pid, orientation }: Motor): MotorOptions =>
  trimmed({ mode, target, maxEffort, pid: pid && trimmed({ ...pid }, { p: 0, i: 0, d: 0 }), orientation: orientation?.toArray() }, { maxEffort: Infinity });

function describeMotion(owner: Joint | JointAxis | Coupling): AxisOptions {
  const { limits, stiffness, restPosition, damping, friction, armature, softness, frictionSoftness, motor } = owner;
  return {
    limits: limits?.map((limit) => limit + 0),
    stiffness,
    restPosition,
    damping,
    friction,
    armature,
    softness,
    frictionSoftness,
    motor: motor && describeMotor(motor),
  };
}

/** Within a quarter turn, the poses alone say where an angle is. */
const hasTurns = (nearPosition: number, position: number): boolean => Math.max(Math.abs(nearPosition), Math.abs(position)) > Math.PI / 2;

function describeAxis(world: World, joint: Joint, name: AxisName): AxisData | 'free' | undefined {
  const axis = joint.axes[name];
  if (axis.locked) return undefined;
  const { nearPosition, integral } = readJoint(world, joint, name);
  const isTurned = name.startsWith('about') && hasTurns(nearPosition, axis.position);
  const data = trimmed({ ...describeMotion(axis), nearPosition: isTurned ? nearPosition : 0, integral: integral as number }, JOINT_DEFAULTS);
  return Object.keys(data).length === 0 ? 'free' : data;
}

export function describeCoupling(saving: Saving, coupling: Coupling): CouplingData {
  const terms = coupling.terms.map(({ joint, ratio, axis }) =>
    trimmed({ joint: saving.member(joint), ratio, axis: joint.type === 'generic' ? axis : undefined }),
  );
  return saving.item(coupling, { terms, ...describeMotion(coupling), ...readCoupling(saving.world, coupling) }, JOINT_DEFAULTS);
}

export function describeJoints(saving: Saving): JointData[] {
  const { world } = saving;
  const chainedCounts = new Map<string, number>();
  for (const pair of world.joints.filter(isChained).map(pairOf)) chainedCounts.set(pair, (chainedCounts.get(pair) ?? 0) + 1);

  return world.joints.map((joint) => {
    const { type, a, b, swingLimit, breakForce, breakTorque, collide } = joint;
    const { nearPosition, integral, sequence } = readJoint(world, joint);
    const before = sequence[sequence.indexOf(joint) - 1] as Joint | undefined;
    const hasCompany = isChained(joint) && chainedCounts.get(pairOf(joint)) !== 1;
    const isTurned = (type === 'hinge' || type === 'ball') && hasTurns(nearPosition, joint.position);
    saving.assertNear(joint, 'frame', [...listed(joint.frameA.position), ...listed(joint.frameB.position)]);
    const fields = {
      type,
      a: a ? saving.member(a) : undefined,
      b: saving.member(b),
      after: hasCompany ? (before ? saving.member(before) : null) : undefined,
      frameA: describeFrame(joint.frameA),
      frameB: describeFrame(joint.frameB),
      axes: type === 'generic' ? trimmed(Object.fromEntries(AXIS_NAMES.map((name) => [name, describeAxis(world, joint, name)]))) : undefined,
      ...describeMotion(joint),
      ...{ swingLimit, breakForce, breakTorque, collide },
      nearPosition: isTurned || sequence.length > 1 ? nearPosition : 0,
      integral,
    };
    return saving.item(joint, fields, JOINT_DEFAULTS);
  });
}
