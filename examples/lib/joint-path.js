export const JOINT_COLOR = 0xffb454;

const pivotOf = (body, { position }) => (body ? body.renderPosition.add(body.renderQuaternion.rotate(position)) : position);

/** The points through which to draw a joint: its first body, its pivot on each body, and its second body. A slider's pivots are apart. */
export function jointPath({ a, b, frameA, frameB }) {
  const pivotA = pivotOf(a, frameA);
  return [a?.type === 'dynamic' ? a.renderPosition : pivotA, pivotA, pivotOf(b, frameB), b.renderPosition];
}

/** The joints worth drawing. Those inside a builder's figure, such as a ragdoll, would hide it. */
export function outerJoints({ joints, assemblies }) {
  const inner = new Set(assemblies.flatMap((assembly) => assembly.joints));
  return joints.filter((joint) => !inner.has(joint));
}
