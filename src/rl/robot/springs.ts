// A joint's springdamper gives it the spring and the damper that would make it swing so, with the inertia that it meets in the pose of the file.
import { type Model, WIDTHS } from '../mjcf/model';
import { Masses } from './transmissions/masses';

/** Changes the joints. */
export function settleSprings({ bodies, joints, settings: { on } }: Model): void {
  if (!joints.some(({ springDamper }) => springDamper)) return;
  const masses = new Masses(bodies);
  const efforts = new Float64Array(joints.reduce((count, { type }) => count + WIDTHS[type][1], 0));
  for (const joint of joints) {
    if (!joint.springDamper) continue;
    const [[time, ratio], width] = [joint.springDamper, WIDTHS[joint.type][1]];
    let mobility = 0;
    for (let at = joint.qvelIndex; at < joint.qvelIndex + width; at++) mobility += masses.solve(efforts.fill(0).fill(1, at, at + 1))[at] / width;
    joint.stiffness = Number(on.spring) / (mobility * time * time * ratio * ratio);
    joint.damping = (2 * Number(on.damper)) / (mobility * time);
  }
}
