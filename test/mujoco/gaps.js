import { Quat } from '../../dist/index.js';

/**
 * Returns a function that gives the widest opening of a robot's hinges and slides, in metres: how far the last anchor of a body
 * is from where its parent and qpos put it. The robot must be in the pose of its file.
 */
export function gapMeterOf({ joints, qpos }) {
  const chains = new Map();
  for (const { joint, type, qposIndex } of joints.filter(({ joint }) => joint)) {
    const { position: anchor, quaternion } = joint.frameA;
    const moves = chains.get(joint.b)?.moves ?? [];
    moves.unshift({ type, qposIndex, ref: qpos[qposIndex], anchor, axis: quaternion.rotate([1, 0, 0]) });
    chains.set(joint.b, { joint, moves });
  }
  const moved = (point, { type, qposIndex, ref, anchor, axis }) => {
    const amount = qpos[qposIndex] - ref;
    return type === 'slide' ? point.add(axis.scale(amount)) : Quat.fromAxisAngle(axis, amount).rotate(point.sub(anchor)).add(anchor);
  };
  const gapOf = ({ joint, moves }) => {
    const wanted = moves.reduce(moved, moves[0].anchor);
    return joint.anchor.distanceTo(joint.a ? joint.a.localToWorld(wanted) : wanted);
  };
  const all = [...chains.values()];
  return () => Math.max(...all.map(gapOf));
}
