// The lists in which a user sees the parts of a model.
import type { Body } from '../../index';
import { type Frame, compose, transformPoint } from '../frames';
import type { JointModel, Model } from '../mjcf/model';
import type { Machinery } from './machinery';
import { showActuator, showTendon } from './machinery-parts';
import type { Rig } from './rig';
import type { Robot, RobotJoint } from './types';

/** Gives a part the getters of a frame that a body carries. */
const carriedBy = <Part extends object>(body: Body, frame: Frame, part: Part): Part & Frame =>
  Object.freeze({
    ...part,
    get position() {
      return transformPoint(body, frame.position);
    },
    get quaternion() {
      return compose(body, frame).quaternion;
    },
  });

export function partsOf(model: Model, rig: Rig, machinery: Machinery): Pick<Robot, 'bodies' | 'joints' | 'tendons' | 'actuators' | 'sites'> {
  const joints = new Map<JointModel, RobotJoint>();
  for (const own of model.joints) {
    const { name, type, qposIndex, qvelIndex, range } = own;
    joints.set(own, Object.freeze({ name, type, qposIndex, qvelIndex, range: Object.freeze(range), joint: rig.joints.get(own) }));
  }
  const bodies = rig.members.map(({ body, frame, model: { name, parent, inertial } }) =>
    carriedBy(body, frame, {
      name,
      parent,
      body,
      mass: inertial.mass,
      centerOfMass: inertial.position,
      inertia: inertial.moments,
      inertiaAxes: inertial.quaternion,
    }),
  );
  const sites = rig.members.flatMap(({ body, frame, model: own }, parent) =>
    own.sites.map((site) => carriedBy(body, compose(frame, site), { name: site.name, parent })),
  );
  const tendons = new Map(model.tendons.map((own, i) => [own, showTendon(own, machinery.tendons[i])]));
  const actuators = machinery.actuators.all.map((own) => showActuator(own, joints, tendons));
  return {
    bodies: Object.freeze(bodies),
    joints: Object.freeze([...joints.values()]),
    tendons: Object.freeze([...tendons.values()]),
    actuators: Object.freeze(actuators),
    sites: Object.freeze(sites),
  };
}
