// Hinges and sliders between the same two bodies act one after another, as a sequence. Any other joint is a sequence of one.
import { LinkFlag, NONE } from '../../bridge/kernel';
import { ZERO } from '../../math/vec3';
import type { BodyEntry } from '../bodies/entry';
import type { Core } from '../core';
import { JointEntry } from './entry';
import { axisOf, within } from './frames';
import { maskOf, shifted, stepsOf } from './layout';
import type { JointFrame, JointType } from './options';

const MOST_IN_SEQUENCE = 3;
/** Radians, and a share of the distance between two anchors: axes that are this near count as one. */
const SAME_AXIS = 1e-3;
/** Four bits for each axis of a sequence: the place of its joint. */
const SEQUENCE_STEPS = 0x210;

const isChained = (type: JointType): boolean => type === 'hinge' || type === 'slider';

/** The sequence that a hinge or slider between these two would continue, if they have one. */
export function sequenceBetween(core: Core, a: BodyEntry | null, b: BodyEntry, type: JointType): JointEntry[] | undefined {
  if (!isChained(type)) return undefined;
  const { kernel, linkOwners } = core;
  const owners = kernel.linksBetween(a?.id ?? kernel.world, b.id).map((link) => linkOwners[link]);
  // The oldest is the last.
  return owners
    .filter((owner) => owner instanceof JointEntry && isChained(owner.type))
    .map((owner) => (owner as JointEntry).sequence)
    .pop();
}

/** Whether a new joint continues `sequence`. One that only repeats a motion of it, as the second hinge of a door does, stands beside it. */
export function continues(sequence: JointEntry[], a: BodyEntry | null, type: JointType, frameA: JointFrame, frameB: JointFrame): boolean {
  const isReversed = sequence[0].a !== a;
  const frame = isReversed ? frameA : frameB;
  const repeats = (other: JointEntry): boolean => {
    const axis = axisOf(other.frameB);
    const apart = frame.position.sub(other.frameB.position);
    return (
      other.type === type &&
      axis.cross(axisOf(frame)).length() <= SAME_AXIS &&
      (type === 'slider' || axis.cross(apart).length() <= SAME_AXIS * apart.length() + 1e-9)
    );
  };
  if (sequence.some(repeats)) return false;
  if (isReversed) throw new RangeError('addJoint: a and b are already joined the other way round. To continue that sequence of joints, swap them.');
  if (sequence.length < MOST_IN_SEQUENCE) return true;
  throw new RangeError(
    `addJoint: a sequence between two bodies has at most ${MOST_IN_SEQUENCE} hinges or sliders, and this would make ${MOST_IN_SEQUENCE + 1}.`,
  );
}

/** Tells the kernel of the members, the frames and the free axes of a sequence. */
export function writeSequence(sequence: JointEntry[]): void {
  const { frameB } = sequence[sequence.length - 1];
  sequence.forEach(({ core: { kernel }, id, record, type, freeAxes, a, b, frameA }, i) => {
    const { call, links, joints, anchors } = kernel;
    const step = i === 0 ? frameA : within(sequence[i - 1].frameA, frameA);
    links.setFlag(id, LinkFlag.Inert, i > 0);
    if (type !== 'generic') joints.set(record, 'next', sequence[i + 1]?.record ?? NONE);
    joints.set(record, 'free', maskOf(freeAxes));
    joints.set(record, 'axisSteps', type === 'generic' ? stepsOf(freeAxes) : i === 0 && sequence.length > 1 ? SEQUENCE_STEPS : 0);
    joints.setVector(record, 'stepX', step.position);
    for (const [side, end, position, quaternion] of [
      ['A', a, frameA.position, shifted(step.quaternion, freeAxes)],
      ['B', b, frameB.position, shifted(frameB.quaternion, freeAxes)],
    ] as const) {
      const point = links.get(id, `point${side}`);
      (['X', 'Y', 'Z', 'W'] as const).forEach((part, index) => joints.set(record, `frame${side}${part}`, quaternion.toArray()[index]));
      anchors.setVector(point, 'localX', position.sub(end?.centre ?? ZERO));
      call.placeAnchor(point);
    }
  });
}
